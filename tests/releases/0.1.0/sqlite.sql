PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE octl_store (uuid TEXT NOT NULL, schema_version BIGINT NOT NULL);
INSERT INTO octl_store VALUES('ae8cc52b-1b0d-4dfb-8607-862fa0f1547d',3);
CREATE TABLE resource_types (
    org              TEXT NOT NULL,
    id               TEXT NOT NULL,
    interface        TEXT NOT NULL,
    status           TEXT NOT NULL CHECK (status IN ('active', 'archived')),
    revision         BIGINT NOT NULL,
    created_at       TEXT NOT NULL,
    archival         TEXT NOT NULL,
    PRIMARY KEY (org, id)
);
INSERT INTO resource_types VALUES('default','network','{"description":"A private network","id":"network","is_developer_accessible":true,"module_contract":{"properties":{"module_params":{"required":["cidr"]}},"type":"object"},"output_schema":{}}','active',1,'2026-12-25T14:55:24.763754Z','{}');
INSERT INTO resource_types VALUES('default','any','{"id":"any","is_developer_accessible":true,"output_schema":{}}','active',1,'2026-12-25T14:55:25.456528Z','{}');
CREATE TABLE module_providers (
    org              TEXT NOT NULL,
    name             TEXT NOT NULL,
    settings         TEXT NOT NULL,
    created_at       TEXT NOT NULL,
    PRIMARY KEY (org, name)
);
INSERT INTO module_providers VALUES('default','aws.europe','{"configuration":{"region":"eu-west-1"},"source":"hashicorp/aws","version_constraint":"~> 6.0"}','2026-12-25T14:55:25.116145Z');
CREATE TABLE modules (
    uuid             TEXT NOT NULL PRIMARY KEY,
    org              TEXT NOT NULL,
    slug             TEXT NOT NULL,
    resource_type    TEXT NOT NULL,
    metadata         TEXT NOT NULL,
    status           TEXT NOT NULL CHECK (status IN ('active', 'archived')),
    revision         BIGINT NOT NULL,
    current_default  TEXT,
    previous_default TEXT,
    latest_default   TEXT,
    promotions       BIGINT NOT NULL,
    created_at       TEXT NOT NULL,
    archival         TEXT NOT NULL,
    UNIQUE (org, slug),
    FOREIGN KEY (org, resource_type) REFERENCES resource_types (org, id)
);
INSERT INTO modules VALUES('01a2adb3-1666-7172-95d0-c5b6258f9648','default','network','network','{"description":"","display_name":"Network","tags":{"team":"platform"}}','active',3,'01a2adb3-17dc-7729-a6f2-77fcec67bc97','01a2adb3-166f-7715-87e2-fd32a0cc85a7','01a2adb3-17dc-7729-a6f2-77fcec67bc97',2,'2026-12-25T14:55:24.77395Z','{}');
INSERT INTO modules VALUES('01a2adb3-191a-7712-8411-ef7095061680','default','bucket','any','{"description":"","display_name":"bucket","tags":{"für":"alle"}}','active',3,'01a2adb3-1947-718d-83c4-0dc3d26ae793','01a2adb3-1930-7725-852d-a555710aa998','01a2adb3-1947-718d-83c4-0dc3d26ae793',2,'2026-12-25T14:55:25.466596Z','{}');
INSERT INTO modules VALUES('01a2adb3-1925-7608-a9bb-a7c9e9870a46','default','retired','any','{"description":"","display_name":"retired","tags":{"für":"alle"}}','archived',2,NULL,NULL,NULL,0,'2026-12-25T14:55:25.476806Z','{"archive_reason":"Unused","archived_at":"2026-12-25T14:55:25.544154Z","archived_by":"617bacd3-03e7-58ba-9447-05b47802e801"}');
CREATE TABLE catalogue_events (
    sequence         INTEGER PRIMARY KEY,
    org              TEXT NOT NULL,
    subject          TEXT NOT NULL,
    event_type       TEXT NOT NULL,
    actor            TEXT NOT NULL,
    actor_name       TEXT NOT NULL,
    reason           TEXT NOT NULL,
    created_at       TEXT NOT NULL
);
INSERT INTO catalogue_events VALUES(1,'default','module 01a2adb3-1925-7608-a9bb-a7c9e9870a46','module.archived','617bacd3-03e7-58ba-9447-05b47802e801','tester','Unused','2026-12-25T14:55:25.544154Z');
CREATE TABLE versions (
    sequence         INTEGER PRIMARY KEY,
    uuid             TEXT NOT NULL UNIQUE,
    module_uuid      TEXT NOT NULL REFERENCES modules (uuid),
    number           TEXT NOT NULL,
    generation       TEXT NOT NULL,
    status           TEXT NOT NULL
                     CHECK (status IN ('proposed', 'default', 'deprecated', 'defective')),
    revision         BIGINT NOT NULL,
    artifact_digest  TEXT NOT NULL,
    source_revision  TEXT NOT NULL,
    release_notes    TEXT NOT NULL,
    publisher        TEXT NOT NULL,
    publisher_name   TEXT NOT NULL,
    created_at       TEXT NOT NULL,
    UNIQUE (module_uuid, number)
);
INSERT INTO versions VALUES(1,'01a2adb3-166f-7715-87e2-fd32a0cc85a7','01a2adb3-1666-7172-95d0-c5b6258f9648','1.0.0','v1','deprecated',3,'','4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-25T14:55:24.783536Z');
INSERT INTO versions VALUES(2,'01a2adb3-17c7-77d1-b12e-6ae629e96a48','01a2adb3-1666-7172-95d0-c5b6258f9648','1.1.0-rc.1','managed','deprecated',2,'','4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-25T14:55:25.126934Z');
INSERT INTO versions VALUES(3,'01a2adb3-17dc-7729-a6f2-77fcec67bc97','01a2adb3-1666-7172-95d0-c5b6258f9648','1.1.0','managed','default',2,'','4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10','Turns on flow logs.','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-25T14:55:25.147018Z');
INSERT INTO versions VALUES(4,'01a2adb3-1930-7725-852d-a555710aa998','01a2adb3-191a-7712-8411-ef7095061680','1.0.0+build','v1','defective',4,'','','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-25T14:55:25.487323Z');
INSERT INTO versions VALUES(5,'01a2adb3-1947-718d-83c4-0dc3d26ae793','01a2adb3-191a-7712-8411-ef7095061680','1.0.1','managed','default',2,'','','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-25T14:55:25.510603Z');
CREATE TABLE version_contents (
    version_uuid     TEXT NOT NULL PRIMARY KEY REFERENCES versions (uuid),
    content          TEXT NOT NULL
);
INSERT INTO version_contents VALUES('01a2adb3-166f-7715-87e2-fd32a0cc85a7','{"module_source":"git::https://example.com/modules.git//network?ref=4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","module_inputs":{},"module_params":{"cidr":{"type":"string"}},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2adb3-17c7-77d1-b12e-6ae629e96a48','{"module_source":"git::https://example.com/modules.git//network?ref=4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","module_inputs":{"flow_logs":true},"module_params":{"cidr":{"type":"string"}},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2adb3-17dc-7729-a6f2-77fcec67bc97','{"module_source":"git::https://example.com/modules.git//network?ref=4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","module_inputs":{"flow_logs":true},"module_params":{"cidr":{"type":"string"}},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2adb3-1930-7725-852d-a555710aa998','{"module_source":"inline","module_source_code":"# é $${x} \\ ''\n","module_inputs":{"big":18446744073709551615,"half":0.5},"module_params":{},"provider_mapping":{},"dependencies":{"a":{"type":"any"}},"coprovisioned":[{"type":"any"}],"output_schema":{}}');
INSERT INTO version_contents VALUES('01a2adb3-1947-718d-83c4-0dc3d26ae793','{"module_source":"inline","module_source_code":"# é $${x} \\ ''\n","module_inputs":{"big":18446744073709551615,"half":0.5},"module_params":{},"provider_mapping":{},"dependencies":{"a":{"type":"any"}},"coprovisioned":[{"type":"any"}],"output_schema":{}}');
CREATE TABLE types_in_history (
    org              TEXT NOT NULL,
    id               TEXT NOT NULL,
    PRIMARY KEY (org, id),
    FOREIGN KEY (org, id) REFERENCES resource_types (org, id)
);
INSERT INTO types_in_history VALUES('default','any');
CREATE TABLE providers_in_history (
    org              TEXT NOT NULL,
    name             TEXT NOT NULL,
    PRIMARY KEY (org, name),
    FOREIGN KEY (org, name) REFERENCES module_providers (org, name)
);
CREATE TABLE version_events (
    sequence         INTEGER PRIMARY KEY,
    id               TEXT NOT NULL,
    module_uuid      TEXT NOT NULL,
    version_uuid     TEXT NOT NULL REFERENCES versions (uuid),
    from_status      TEXT,
    to_status        TEXT NOT NULL,
    revision         BIGINT NOT NULL,
    actor            TEXT NOT NULL,
    actor_name       TEXT NOT NULL,
    reason           TEXT,
    correlation_id   TEXT,
    payload          TEXT NOT NULL,
    created_at       TEXT NOT NULL,
    UNIQUE (version_uuid, revision)
);
INSERT INTO version_events VALUES(1,'01a2adb3-1670-7763-a5db-60e7ed485428','01a2adb3-1666-7172-95d0-c5b6258f9648','01a2adb3-166f-7715-87e2-fd32a0cc85a7',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-25T14:55:24.783536Z');
INSERT INTO version_events VALUES(2,'01a2adb3-1670-7763-a5db-60e8f36746cf','01a2adb3-1666-7172-95d0-c5b6258f9648','01a2adb3-166f-7715-87e2-fd32a0cc85a7','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','First release',NULL,'{"replaced_default_version_uuid":null}','2026-12-25T14:55:24.783536Z');
INSERT INTO version_events VALUES(3,'01a2adb3-17c8-70bd-93f9-90bc598be310','01a2adb3-1666-7172-95d0-c5b6258f9648','01a2adb3-17c7-77d1-b12e-6ae629e96a48',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-25T14:55:25.126934Z');
INSERT INTO version_events VALUES(4,'01a2adb3-17db-7191-a6f7-6867586adf37','01a2adb3-1666-7172-95d0-c5b6258f9648','01a2adb3-17c7-77d1-b12e-6ae629e96a48','proposed','deprecated',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','The candidate ran in staging for a week','01a2adb3-17db-7191-a6f7-6866231c8cd4','{}','2026-12-25T14:55:25.147018Z');
INSERT INTO version_events VALUES(5,'01a2adb3-17dc-7729-a6f2-77fdd75c4ac4','01a2adb3-1666-7172-95d0-c5b6258f9648','01a2adb3-17dc-7729-a6f2-77fcec67bc97',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,'01a2adb3-17db-7191-a6f7-6866231c8cd4','{}','2026-12-25T14:55:25.147018Z');
INSERT INTO version_events VALUES(6,'01a2adb3-17e6-7739-b08b-ddab6b2b2fce','01a2adb3-1666-7172-95d0-c5b6258f9648','01a2adb3-166f-7715-87e2-fd32a0cc85a7','default','deprecated',3,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Approved for all environments','01a2adb3-17e6-7739-b08b-ddaa0eb155a9','{"replaced_default_version_uuid":"01a2adb3-166f-7715-87e2-fd32a0cc85a7"}','2026-12-25T14:55:25.15829Z');
INSERT INTO version_events VALUES(7,'01a2adb3-17e6-7739-b08b-ddac187f9a2c','01a2adb3-1666-7172-95d0-c5b6258f9648','01a2adb3-17dc-7729-a6f2-77fcec67bc97','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Approved for all environments','01a2adb3-17e6-7739-b08b-ddaa0eb155a9','{"replaced_default_version_uuid":"01a2adb3-166f-7715-87e2-fd32a0cc85a7"}','2026-12-25T14:55:25.15829Z');
INSERT INTO version_events VALUES(8,'01a2adb3-1930-7725-852d-a556d76c9bd7','01a2adb3-191a-7712-8411-ef7095061680','01a2adb3-1930-7725-852d-a555710aa998',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-25T14:55:25.487323Z');
INSERT INTO version_events VALUES(9,'01a2adb3-193b-718e-be63-7dcf14a8f767','01a2adb3-191a-7712-8411-ef7095061680','01a2adb3-1930-7725-852d-a555710aa998','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Ready',NULL,'{"replaced_default_version_uuid":null}','2026-12-25T14:55:25.498935Z');
INSERT INTO version_events VALUES(10,'01a2adb3-1947-718d-83c4-0dc44da86e58','01a2adb3-191a-7712-8411-ef7095061680','01a2adb3-1947-718d-83c4-0dc3d26ae793',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-25T14:55:25.510603Z');
INSERT INTO version_events VALUES(11,'01a2adb3-1952-7632-ba3f-7ca8e0071248','01a2adb3-191a-7712-8411-ef7095061680','01a2adb3-1930-7725-852d-a555710aa998','default','deprecated',3,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Ready',NULL,'{"replaced_default_version_uuid":"01a2adb3-1930-7725-852d-a555710aa998"}','2026-12-25T14:55:25.521872Z');
INSERT INTO version_events VALUES(12,'01a2adb3-1952-7632-ba3f-7ca9163862c3','01a2adb3-191a-7712-8411-ef7095061680','01a2adb3-1947-718d-83c4-0dc3d26ae793','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Ready',NULL,'{"replaced_default_version_uuid":"01a2adb3-1930-7725-852d-a555710aa998"}','2026-12-25T14:55:25.521872Z');
INSERT INTO version_events VALUES(13,'01a2adb3-195d-76b0-96b7-603c98ccabc6','01a2adb3-191a-7712-8411-ef7095061680','01a2adb3-1930-7725-852d-a555710aa998','deprecated','defective',4,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Leaks',NULL,'{}','2026-12-25T14:55:25.533146Z');
CREATE TABLE receipts (
    org              TEXT NOT NULL,
    scope            TEXT NOT NULL,
    idempotency_key  TEXT NOT NULL,
    fingerprint      TEXT NOT NULL,
    response         TEXT NOT NULL,
    created_at       TEXT NOT NULL,
    PRIMARY KEY (org, scope, idempotency_key)
);
INSERT INTO receipts VALUES('default','create module network','18ed6581-e48e-47c1-8a8e-03be80766b5d','e2b2847fc01594a708725efe0c8e0c0823e85261b4e088afc6b4d715b2b0d15c','{"created_at":"2026-12-25T14:55:24.77395Z","description":"","display_name":"Network","managed_default_generation":0,"org_id":"default","resource_type":"network","resource_version":1,"slug":"network","status":"active","tags":{"team":"platform"},"uuid":"01a2adb3-1666-7172-95d0-c5b6258f9648"}','2026-12-25T14:55:24.77395Z');
INSERT INTO receipts VALUES('default','launch network','748f4cc24bce4907dd63c36a8c0f345eaf6e9dc5215d9bc9625db52c235aa985','748f4cc24bce4907dd63c36a8c0f345eaf6e9dc5215d9bc9625db52c235aa985','{"artifact_digest":"","created_at":"2026-12-25T14:55:24.783536Z","lifecycle_status":"default","migration_generation":"v1","module_slug":"network","module_uuid":"01a2adb3-1666-7172-95d0-c5b6258f9648","opaque_version_id":"1.0.0","org_id":"default","published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","resource_version":2,"semantic_version":"1.0.0","source_revision":"4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","uuid":"01a2adb3-166f-7715-87e2-fd32a0cc85a7","verification_status":"unverified"}','2026-12-25T14:55:24.783536Z');
INSERT INTO receipts VALUES('default','deploy 01a2adb3-1663-70bb-875d-ec578d808207','2fbc6edd-a9ab-4740-a766-75b6c1e5a53a','586b4e694bcb54e80331e2a7ae11683ab6e4b949b20774b2cd2c46b35513b939','{"actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","created_at":"2026-12-25T14:55:24.805503Z","environment_id":"europe","environment_uuid":"01a2adb3-1663-70bb-875d-ec578d808207","id":"01a2adb3-1686-759d-9407-43e24441a18f","modules":[{"module_id":"network","module_uuid":"01a2adb3-1666-7172-95d0-c5b6258f9648","semantic_version":"1.0.0","version_uuid":"01a2adb3-166f-7715-87e2-fd32a0cc85a7"}],"project_id":"shop","status":"succeeded"}','2026-12-25T14:55:24.805503Z');
INSERT INTO receipts VALUES('default','pin 01a2adb3-1663-70bb-875d-ec578d808207 01a2adb3-1666-7172-95d0-c5b6258f9648','ef37c668-1e65-48bd-af25-8c7e1e703018','b12d3f45dae175ec54e177a6748f1605eb419ea48e8bb1fc44c3074ec552cf64','{"activation_event_id":"01a2adb3-17c4-72c6-9d54-9643d1fd8ec9","created_at":"2026-12-25T14:55:25.123935Z","created_by":"617bacd3-03e7-58ba-9447-05b47802e801","environment_id":"europe","environment_uuid":"01a2adb3-1663-70bb-875d-ec578d808207","id":"01a2adb3-17c4-72c6-9d54-964283524fbd","module_uuid":"01a2adb3-1666-7172-95d0-c5b6258f9648","org_id":"default","project_id":"shop","project_uuid":"01a2adb3-165b-76d7-aeb2-efe7157c6e2d","resource_version":1,"status":"active","updated_at":"2026-12-25T14:55:25.123935Z","version_uuid":"01a2adb3-166f-7715-87e2-fd32a0cc85a7"}','2026-12-25T14:55:25.123935Z');
INSERT INTO receipts VALUES('default','supersede network','9d4797f30a9f211d1add37b1bae4fa76cd396dff85c4fc41879f2a8d77b28c3c','6b67b8327b0eac84a962e70b3f3989db1b604aa70237ebc46050bf4c036eda53','{"artifact_digest":"","created_at":"2026-12-25T14:55:25.126934Z","lifecycle_status":"proposed","migration_generation":"managed","module_slug":"network","module_uuid":"01a2adb3-1666-7172-95d0-c5b6258f9648","opaque_version_id":"1.1.0-rc.1","org_id":"default","published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","resource_version":1,"semantic_version":"1.1.0-rc.1","source_revision":"4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","uuid":"01a2adb3-17c7-77d1-b12e-6ae629e96a48","verification_status":"unverified"}','2026-12-25T14:55:25.126934Z');
INSERT INTO receipts VALUES('default','note 01a2adb3-17c4-72c6-9d54-964283524fbd 617bacd3-03e7-58ba-9447-05b47802e801','74f27ba3614103e8cbe092f276d3acc3c123d6074192c39d172e08f6b2e29e98','e3a7ef9ca7b45d3c8286c589017b37a7ca8361606da069828178356cf4be37ad','{"activation_event_id":"01a2adb3-17c4-72c6-9d54-9643d1fd8ec9","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","actor_type":"user","created_at":"2026-12-25T14:55:25.137629Z","event_type":"note_added","from_status":"active","id":"01a2adb3-17d1-7241-944e-b62e830b40fd","note":"The freeze now lasts until February","pin_id":"01a2adb3-17c4-72c6-9d54-964283524fbd","revision":2,"sequence":2,"to_status":"active"}','2026-12-25T14:55:25.137629Z');
INSERT INTO receipts VALUES('default','bulk pin 01a2adb3-1666-7172-95d0-c5b6258f9648','4872ca0173fa805b74d5838c78695eb199deb735355eb3c32e24a4acc5114c6f','b99d235dd53993b1456f0f9d69ded1010ff52e5e3048e6462b77b8c1111b659c','{"action":"pin","operation_id":"01a2adb3-17d5-7459-bdcc-40610eb4bba7","pins":[{"activation_event_id":"01a2adb3-17c4-72c6-9d54-9643d1fd8ec9","created_at":"2026-12-25T14:55:25.123935Z","created_by":"617bacd3-03e7-58ba-9447-05b47802e801","environment_id":"europe","environment_uuid":"01a2adb3-1663-70bb-875d-ec578d808207","id":"01a2adb3-17c4-72c6-9d54-964283524fbd","module_uuid":"01a2adb3-1666-7172-95d0-c5b6258f9648","org_id":"default","project_id":"shop","project_uuid":"01a2adb3-165b-76d7-aeb2-efe7157c6e2d","resource_version":1,"status":"active","updated_at":"2026-12-25T14:55:25.123935Z","version_uuid":"01a2adb3-166f-7715-87e2-fd32a0cc85a7"}]}','2026-12-25T14:55:25.14151Z');
INSERT INTO receipts VALUES('default','graduate network 01a2adb3-17c7-77d1-b12e-6ae629e96a48','3de41fc06d1f5fd063047a7bd8d3d04ffb6247581b2458740f0a67d3ee6bd946','3de41fc06d1f5fd063047a7bd8d3d04ffb6247581b2458740f0a67d3ee6bd946','{"correlation_id":"01a2adb3-17db-7191-a6f7-6866231c8cd4","prerelease":{"artifact_digest":"","created_at":"2026-12-25T14:55:25.126934Z","lifecycle_status":"deprecated","migration_generation":"managed","module_slug":"network","module_uuid":"01a2adb3-1666-7172-95d0-c5b6258f9648","opaque_version_id":"1.1.0-rc.1","org_id":"default","published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","resource_version":2,"semantic_version":"1.1.0-rc.1","source_revision":"4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","uuid":"01a2adb3-17c7-77d1-b12e-6ae629e96a48","verification_status":"unverified"},"stable":{"artifact_digest":"","created_at":"2026-12-25T14:55:25.147018Z","lifecycle_status":"proposed","migration_generation":"managed","module_slug":"network","module_uuid":"01a2adb3-1666-7172-95d0-c5b6258f9648","opaque_version_id":"1.1.0","org_id":"default","published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","release_notes":"Turns on flow logs.","resource_version":1,"semantic_version":"1.1.0","source_revision":"4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","uuid":"01a2adb3-17dc-7729-a6f2-77fcec67bc97","verification_status":"unverified"}}','2026-12-25T14:55:25.147018Z');
INSERT INTO receipts VALUES('default','transaction','08495498ed5143486e249d0fe845886b176d50aae2d39d6ab53803aa7ff165c0','08495498ed5143486e249d0fe845886b176d50aae2d39d6ab53803aa7ff165c0','{"correlation_id":"01a2adb3-17e6-7739-b08b-ddaa0eb155a9","versions":[{"artifact_digest":"","created_at":"2026-12-25T14:55:25.147018Z","lifecycle_status":"default","migration_generation":"managed","module_slug":"network","module_uuid":"01a2adb3-1666-7172-95d0-c5b6258f9648","opaque_version_id":"1.1.0","org_id":"default","published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","release_notes":"Turns on flow logs.","resource_version":2,"semantic_version":"1.1.0","source_revision":"4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","uuid":"01a2adb3-17dc-7729-a6f2-77fcec67bc97","verification_status":"unverified"}]}','2026-12-25T14:55:25.15829Z');
INSERT INTO receipts VALUES('default','create module bucket','84da3365-c66b-4bd9-adfb-d51d794549d0','cc300ae1673b1cbd97912bd2b27099a1c1603bb8bfc8321f4f62142aa5ea3e37','{"created_at":"2026-12-25T14:55:25.466596Z","description":"","display_name":"bucket","managed_default_generation":0,"org_id":"default","resource_type":"any","resource_version":1,"slug":"bucket","status":"active","tags":{"für":"alle"},"uuid":"01a2adb3-191a-7712-8411-ef7095061680"}','2026-12-25T14:55:25.466596Z');
INSERT INTO receipts VALUES('default','create module retired','8e41c7aa-3b0b-4a14-b0d3-bce0477602f8','eeedb19f3338c780176849668ceeded509315c9b29e5c72cb9d23e2d4f6acec1','{"created_at":"2026-12-25T14:55:25.476806Z","description":"","display_name":"retired","managed_default_generation":0,"org_id":"default","resource_type":"any","resource_version":1,"slug":"retired","status":"active","tags":{"für":"alle"},"uuid":"01a2adb3-1925-7608-a9bb-a7c9e9870a46"}','2026-12-25T14:55:25.476806Z');
INSERT INTO receipts VALUES('default','publish bucket','bd92edf1-b5f7-45ea-be71-968d10eb6905','f165c05d33274e56e0a26596b5c5d5f7b864803e7ec8c3234df0f4db80ef202a','{"artifact_digest":"","created_at":"2026-12-25T14:55:25.487323Z","lifecycle_status":"proposed","migration_generation":"managed","module_slug":"bucket","module_uuid":"01a2adb3-191a-7712-8411-ef7095061680","opaque_version_id":"1.0.0+build","org_id":"default","published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","resource_version":1,"semantic_version":"1.0.0+build","source_revision":"","uuid":"01a2adb3-1930-7725-852d-a555710aa998","verification_status":"unverified"}','2026-12-25T14:55:25.487323Z');
INSERT INTO receipts VALUES('default','promote bucket 1.0.0+build','6e31279b-3456-45d1-8c92-5874df00738c','77f01262b9de2a10907bd98ead54d4b6b33da5fe1d5a03e4d0f39eae2dad3f92','{"artifact_digest":"","created_at":"2026-12-25T14:55:25.487323Z","lifecycle_status":"default","migration_generation":"v1","module_slug":"bucket","module_uuid":"01a2adb3-191a-7712-8411-ef7095061680","opaque_version_id":"1.0.0+build","org_id":"default","published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","resource_version":2,"semantic_version":"1.0.0+build","source_revision":"","uuid":"01a2adb3-1930-7725-852d-a555710aa998","verification_status":"unverified"}','2026-12-25T14:55:25.498935Z');
INSERT INTO receipts VALUES('default','publish bucket','2492578a-9281-447d-a381-affc4d027e93','9cf6ba84cf686f308b8361259a2ef19ea17aeb568bcd16bc146cf0795bb94332','{"artifact_digest":"","created_at":"2026-12-25T14:55:25.510603Z","lifecycle_status":"proposed","migration_generation":"managed","module_slug":"bucket","module_uuid":"01a2adb3-191a-7712-8411-ef7095061680","opaque_version_id":"1.0.1","org_id":"default","published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","resource_version":1,"semantic_version":"1.0.1","source_revision":"","uuid":"01a2adb3-1947-718d-83c4-0dc3d26ae793","verification_status":"unverified"}','2026-12-25T14:55:25.510603Z');
INSERT INTO receipts VALUES('default','promote bucket 1.0.1','27d4e7bc-2260-4780-9dda-f8db3ed0e5b1','77f01262b9de2a10907bd98ead54d4b6b33da5fe1d5a03e4d0f39eae2dad3f92','{"artifact_digest":"","created_at":"2026-12-25T14:55:25.510603Z","lifecycle_status":"default","migration_generation":"managed","module_slug":"bucket","module_uuid":"01a2adb3-191a-7712-8411-ef7095061680","opaque_version_id":"1.0.1","org_id":"default","published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","resource_version":2,"semantic_version":"1.0.1","source_revision":"","uuid":"01a2adb3-1947-718d-83c4-0dc3d26ae793","verification_status":"unverified"}','2026-12-25T14:55:25.521872Z');
INSERT INTO receipts VALUES('default','mark-defective bucket 1.0.0+build','392d914d-4056-4b71-9ade-2519a982101e','3d6d4a02c4a8508e3dfdc71a1359377fb827d94e632da4a1310870a63e08c237','{"artifact_digest":"","created_at":"2026-12-25T14:55:25.487323Z","lifecycle_status":"defective","migration_generation":"v1","module_slug":"bucket","module_uuid":"01a2adb3-191a-7712-8411-ef7095061680","opaque_version_id":"1.0.0+build","org_id":"default","published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","resource_version":4,"semantic_version":"1.0.0+build","source_revision":"","uuid":"01a2adb3-1930-7725-852d-a555710aa998","verification_status":"unverified"}','2026-12-25T14:55:25.533146Z');
INSERT INTO receipts VALUES('default','archive module retired','archive-retired','43e555df2442d5396889f57da13379ffb3a46b1d5a1087da68a6c02bc82efb30','{"archive_reason":"Unused","archived_at":"2026-12-25T14:55:25.544154Z","archived_by":"617bacd3-03e7-58ba-9447-05b47802e801","created_at":"2026-12-25T14:55:25.476806Z","description":"","display_name":"retired","managed_default_generation":0,"org_id":"default","resource_type":"any","resource_version":2,"slug":"retired","status":"archived","tags":{"für":"alle"},"uuid":"01a2adb3-1925-7608-a9bb-a7c9e9870a46"}','2026-12-25T14:55:25.544154Z');
INSERT INTO receipts VALUES('default','deploy 01a2adb3-1991-7159-a2f5-a8b553eacfa4','1aa8ae20-b675-4b33-a858-bddacd712951','9f70c89eb91e0d74e27b7937758557e45aec6a25fa51c9f44a4b3b6d63c6782f','{"actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","created_at":"2026-12-25T14:55:25.596209Z","environment_id":"asia","environment_uuid":"01a2adb3-1991-7159-a2f5-a8b553eacfa4","id":"01a2adb3-199c-763f-aad7-c60e142a54c4","modules":[],"project_id":"shop","status":"failed"}','2026-12-25T14:55:25.596209Z');
CREATE TABLE tokens (
    org              TEXT NOT NULL,
    name             TEXT NOT NULL,
    secret_hash      TEXT NOT NULL UNIQUE,
    actor            TEXT NOT NULL,
    permissions      TEXT NOT NULL,
    created_at       TEXT NOT NULL, scope TEXT,
    PRIMARY KEY (org, name)
);
INSERT INTO tokens VALUES('default','scoped','0c0fdb2f8e2f201cff38d5788606c172b51ca6fcdcda57a6380bade712435027','5d9f6167-ef6f-455a-bb63-d1d00b8e4ff9','["deployment_write"]','2026-12-25T14:55:25.607384Z','{"name":"shop","project_uuid":"01a2adb3-165b-76d7-aeb2-efe7157c6e2d"}');
INSERT INTO tokens VALUES('default','reader','95a8276d64030eded5dfcd6687fbc184caef8a6ae1fbf28d943620402b5db289','59929e84-69dc-49b1-810b-da8f0ce4c7a0','["module.read"]','2026-12-25T14:55:26.183506Z',NULL);
CREATE TABLE projects (
    org              TEXT NOT NULL,
    id               TEXT NOT NULL,
    record           TEXT NOT NULL,
    PRIMARY KEY (org, id)
);
INSERT INTO projects VALUES('default','shop','{"created_at":"2026-12-25T14:55:24.763223Z","display_name":"Web shop","id":"shop","status":"active","updated_at":"2026-12-25T14:55:24.763223Z","uuid":"01a2adb3-165b-76d7-aeb2-efe7157c6e2d"}');
CREATE TABLE environment_types (
    org              TEXT NOT NULL,
    id               TEXT NOT NULL,
    record           TEXT NOT NULL,
    PRIMARY KEY (org, id)
);
INSERT INTO environment_types VALUES('default','production','{"created_at":"2026-12-25T14:55:24.760607Z","display_name":"production","id":"production","is_production":true,"uuid":"01a2adb3-1658-7051-8e54-36948f666737"}');
CREATE TABLE environments (
    uuid             TEXT NOT NULL PRIMARY KEY,
    org              TEXT NOT NULL,
    project_id       TEXT NOT NULL,
    id               TEXT NOT NULL,
    environment_type TEXT NOT NULL,
    record           TEXT NOT NULL,
    deleted_at       TEXT,
    last_success     TEXT,
    -- When the last success was recorded; NULL if there is none, or a failure has followed it.
    observed_at      TEXT
);
INSERT INTO environments VALUES('01a2adb3-1663-70bb-875d-ec578d808207','default','shop','europe','production','{"created_at":"2026-12-25T14:55:24.771659Z","display_name":"europe","env_type_id":"production","id":"europe","labels":{},"project_id":"shop","project_uuid":"01a2adb3-165b-76d7-aeb2-efe7157c6e2d","status":"active","updated_at":"2026-12-25T14:55:24.771659Z","uuid":"01a2adb3-1663-70bb-875d-ec578d808207"}',NULL,'01a2adb3-1686-759d-9407-43e24441a18f','2026-12-25T14:55:24.805503Z');
INSERT INTO environments VALUES('01a2adb3-1991-7159-a2f5-a8b553eacfa4','default','shop','asia','production','{"created_at":"2026-12-25T14:55:25.58554Z","display_name":"asia","env_type_id":"production","id":"asia","labels":{},"project_id":"shop","project_uuid":"01a2adb3-165b-76d7-aeb2-efe7157c6e2d","status":"active","updated_at":"2026-12-25T14:55:25.58554Z","uuid":"01a2adb3-1991-7159-a2f5-a8b553eacfa4"}',NULL,NULL,NULL);
CREATE TABLE deployments (
    sequence         INTEGER PRIMARY KEY,
    id               TEXT NOT NULL UNIQUE,
    environment_uuid TEXT NOT NULL REFERENCES environments (uuid),
    record           TEXT NOT NULL
);
INSERT INTO deployments VALUES(1,'01a2adb3-1686-759d-9407-43e24441a18f','01a2adb3-1663-70bb-875d-ec578d808207','{"actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","created_at":"2026-12-25T14:55:24.805503Z","environment_id":"europe","environment_uuid":"01a2adb3-1663-70bb-875d-ec578d808207","id":"01a2adb3-1686-759d-9407-43e24441a18f","modules":[{"module_id":"network","module_uuid":"01a2adb3-1666-7172-95d0-c5b6258f9648","semantic_version":"1.0.0","version_uuid":"01a2adb3-166f-7715-87e2-fd32a0cc85a7"}],"project_id":"shop","status":"succeeded"}');
INSERT INTO deployments VALUES(2,'01a2adb3-199c-763f-aad7-c60e142a54c4','01a2adb3-1991-7159-a2f5-a8b553eacfa4','{"actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","created_at":"2026-12-25T14:55:25.596209Z","environment_id":"asia","environment_uuid":"01a2adb3-1991-7159-a2f5-a8b553eacfa4","id":"01a2adb3-199c-763f-aad7-c60e142a54c4","modules":[],"project_id":"shop","status":"failed"}');
CREATE TABLE deployed_versions (
    deployment_id    TEXT NOT NULL REFERENCES deployments (id),
    module_uuid      TEXT NOT NULL,
    version_uuid     TEXT NOT NULL REFERENCES versions (uuid),
    PRIMARY KEY (deployment_id, module_uuid, version_uuid)
);
INSERT INTO deployed_versions VALUES('01a2adb3-1686-759d-9407-43e24441a18f','01a2adb3-1666-7172-95d0-c5b6258f9648','01a2adb3-166f-7715-87e2-fd32a0cc85a7');
CREATE TABLE pins (
    sequence         INTEGER PRIMARY KEY,
    id               TEXT NOT NULL UNIQUE,
    org              TEXT NOT NULL,
    environment_uuid TEXT NOT NULL REFERENCES environments (uuid),
    module_uuid      TEXT NOT NULL,
    version_uuid     TEXT NOT NULL REFERENCES versions (uuid),
    status           TEXT NOT NULL,
    record           TEXT NOT NULL
);
INSERT INTO pins VALUES(1,'01a2adb3-17c4-72c6-9d54-964283524fbd','default','01a2adb3-1663-70bb-875d-ec578d808207','01a2adb3-1666-7172-95d0-c5b6258f9648','01a2adb3-166f-7715-87e2-fd32a0cc85a7','active','{"activation_event_id":"01a2adb3-17c4-72c6-9d54-9643d1fd8ec9","created_at":"2026-12-25T14:55:25.123935Z","created_by":"617bacd3-03e7-58ba-9447-05b47802e801","environment_id":"europe","environment_uuid":"01a2adb3-1663-70bb-875d-ec578d808207","id":"01a2adb3-17c4-72c6-9d54-964283524fbd","module_uuid":"01a2adb3-1666-7172-95d0-c5b6258f9648","org_id":"default","project_id":"shop","project_uuid":"01a2adb3-165b-76d7-aeb2-efe7157c6e2d","resource_version":1,"status":"active","updated_at":"2026-12-25T14:55:25.123935Z","version_uuid":"01a2adb3-166f-7715-87e2-fd32a0cc85a7"}');
CREATE TABLE pin_events (
    sequence         INTEGER PRIMARY KEY,
    pin_id           TEXT NOT NULL REFERENCES pins (id),
    revision         BIGINT NOT NULL,
    record           TEXT NOT NULL,
    UNIQUE (pin_id, revision)
);
INSERT INTO pin_events VALUES(1,'01a2adb3-17c4-72c6-9d54-964283524fbd',1,'{"activation_event_id":"01a2adb3-17c4-72c6-9d54-9643d1fd8ec9","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","actor_type":"user","created_at":"2026-12-25T14:55:25.123935Z","event_type":"created","id":"01a2adb3-17c4-72c6-9d54-9643d1fd8ec9","pin_id":"01a2adb3-17c4-72c6-9d54-964283524fbd","reason":"Change freeze until January","revision":0,"sequence":0,"to_status":"active"}');
INSERT INTO pin_events VALUES(2,'01a2adb3-17c4-72c6-9d54-964283524fbd',2,'{"activation_event_id":"01a2adb3-17c4-72c6-9d54-9643d1fd8ec9","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","actor_type":"user","created_at":"2026-12-25T14:55:25.137629Z","event_type":"note_added","from_status":"active","id":"01a2adb3-17d1-7241-944e-b62e830b40fd","note":"The freeze now lasts until February","pin_id":"01a2adb3-17c4-72c6-9d54-964283524fbd","revision":0,"sequence":0,"to_status":"active"}');
CREATE INDEX modules_by_type ON modules (org, resource_type);
CREATE INDEX catalogue_events_by_subject ON catalogue_events (org, subject);
CREATE UNIQUE INDEX one_proposed_and_one_default ON versions (module_uuid, status)
    WHERE status IN ('proposed', 'default');
CREATE INDEX versions_by_status ON versions (module_uuid, status, sequence);
CREATE INDEX version_events_by_module ON version_events (module_uuid, sequence);
CREATE UNIQUE INDEX live_environments ON environments (org, project_id, id)
    WHERE deleted_at IS NULL;
CREATE INDEX deployments_by_environment ON deployments (environment_uuid, sequence);
CREATE INDEX deployed_versions_by_version ON deployed_versions (version_uuid);
CREATE UNIQUE INDEX one_live_pin ON pins (environment_uuid, module_uuid) WHERE status != 'removed';
CREATE INDEX pins_by_environment ON pins (environment_uuid);
CREATE INDEX pins_by_module ON pins (module_uuid, version_uuid);
COMMIT;
