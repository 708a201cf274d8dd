PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE octl_store (uuid TEXT NOT NULL, schema_version BIGINT NOT NULL);
INSERT INTO octl_store VALUES('ef9aa435-6ce4-4429-b1cb-67afcaf0d059',3);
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
INSERT INTO resource_types VALUES('default','network','{"description":"A private network","id":"network","is_developer_accessible":true,"module_contract":{"properties":{"module_params":{"required":["cidr"]}},"type":"object"},"output_schema":{}}','active',1,'2026-12-25T14:13:09.275928Z','{}');
INSERT INTO resource_types VALUES('default','any','{"id":"any","is_developer_accessible":true,"output_schema":{}}','active',1,'2026-12-25T14:13:10.089766Z','{}');
CREATE TABLE module_providers (
    org              TEXT NOT NULL,
    name             TEXT NOT NULL,
    settings         TEXT NOT NULL,
    created_at       TEXT NOT NULL,
    PRIMARY KEY (org, name)
);
INSERT INTO module_providers VALUES('default','aws.europe','{"configuration":{"region":"eu-west-1"},"source":"hashicorp/aws","version_constraint":"~> 6.0"}','2026-12-25T14:13:09.672262Z');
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
INSERT INTO modules VALUES('01a2ad8c-662a-7611-8704-431db65d8633','default','network','network','{"description":"","display_name":"Network","tags":{"team":"platform"}}','active',3,'01a2ad8c-67c1-75f9-a980-229281bafa7e','01a2ad8c-6633-726b-920d-94cecff68b94','01a2ad8c-67c1-75f9-a980-229281bafa7e',2,'2026-12-25T14:13:09.28994Z','{}');
INSERT INTO modules VALUES('01a2ad8c-6959-72ad-ab9f-13cca8edb70a','default','bucket','any','{"description":"","display_name":"bucket","tags":{"für":"alle"}}','active',3,'01a2ad8c-699f-77e5-8141-ac929b1d1f0f','01a2ad8c-697e-71d3-bbfe-3d030a2da382','01a2ad8c-699f-77e5-8141-ac929b1d1f0f',2,'2026-12-25T14:13:10.105436Z','{}');
INSERT INTO modules VALUES('01a2ad8c-6969-7386-baba-3c93d5d40814','default','retired','any','{"description":"","display_name":"retired","tags":{"für":"alle"}}','archived',2,NULL,NULL,NULL,0,'2026-12-25T14:13:10.121323Z','{"archive_reason":"Unused","archived_at":"2026-12-25T14:13:10.232742Z","archived_by":"617bacd3-03e7-58ba-9447-05b47802e801"}');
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
INSERT INTO catalogue_events VALUES(1,'default','module 01a2ad8c-6969-7386-baba-3c93d5d40814','module.archived','617bacd3-03e7-58ba-9447-05b47802e801','tester','Unused','2026-12-25T14:13:10.232742Z');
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
INSERT INTO versions VALUES(1,'01a2ad8c-6633-726b-920d-94cecff68b94','01a2ad8c-662a-7611-8704-431db65d8633','1.0.0','v1','deprecated',3,'','4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-25T14:13:09.298259Z');
INSERT INTO versions VALUES(2,'01a2ad8c-67b0-7585-88dd-83f30def5fab','01a2ad8c-662a-7611-8704-431db65d8633','1.1.0-rc.1','managed','deprecated',2,'','4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-25T14:13:09.680131Z');
INSERT INTO versions VALUES(3,'01a2ad8c-67c1-75f9-a980-229281bafa7e','01a2ad8c-662a-7611-8704-431db65d8633','1.1.0','managed','default',2,'','4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10','Turns on flow logs.','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-25T14:13:09.695155Z');
INSERT INTO versions VALUES(4,'01a2ad8c-697e-71d3-bbfe-3d030a2da382','01a2ad8c-6959-72ad-ab9f-13cca8edb70a','1.0.0+build','v1','defective',4,'','','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-25T14:13:10.141833Z');
INSERT INTO versions VALUES(5,'01a2ad8c-699f-77e5-8141-ac929b1d1f0f','01a2ad8c-6959-72ad-ab9f-13cca8edb70a','1.0.1','managed','default',2,'','','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-25T14:13:10.17468Z');
CREATE TABLE version_contents (
    version_uuid     TEXT NOT NULL PRIMARY KEY REFERENCES versions (uuid),
    content          TEXT NOT NULL
);
INSERT INTO version_contents VALUES('01a2ad8c-6633-726b-920d-94cecff68b94','{"module_source":"git::https://example.com/modules.git//network?ref=4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","module_inputs":{},"module_params":{"cidr":{"type":"string"}},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2ad8c-67b0-7585-88dd-83f30def5fab','{"module_source":"git::https://example.com/modules.git//network?ref=4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","module_inputs":{"flow_logs":true},"module_params":{"cidr":{"type":"string"}},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2ad8c-67c1-75f9-a980-229281bafa7e','{"module_source":"git::https://example.com/modules.git//network?ref=4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","module_inputs":{"flow_logs":true},"module_params":{"cidr":{"type":"string"}},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2ad8c-697e-71d3-bbfe-3d030a2da382','{"module_source":"inline","module_source_code":"# é $${x} \\ ''\n","module_inputs":{"big":18446744073709551615,"half":0.5},"module_params":{},"provider_mapping":{},"dependencies":{"a":{"type":"any"}},"coprovisioned":[{"type":"any"}],"output_schema":{}}');
INSERT INTO version_contents VALUES('01a2ad8c-699f-77e5-8141-ac929b1d1f0f','{"module_source":"inline","module_source_code":"# é $${x} \\ ''\n","module_inputs":{"big":18446744073709551615,"half":0.5},"module_params":{},"provider_mapping":{},"dependencies":{"a":{"type":"any"}},"coprovisioned":[{"type":"any"}],"output_schema":{}}');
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
INSERT INTO version_events VALUES(1,'01a2ad8c-6633-726b-920d-94cfb6e31798','01a2ad8c-662a-7611-8704-431db65d8633','01a2ad8c-6633-726b-920d-94cecff68b94',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-25T14:13:09.298259Z');
INSERT INTO version_events VALUES(2,'01a2ad8c-6635-7698-9a5a-f4632f38c694','01a2ad8c-662a-7611-8704-431db65d8633','01a2ad8c-6633-726b-920d-94cecff68b94','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','First release',NULL,'{"replaced_default_version_uuid":null}','2026-12-25T14:13:09.300672Z');
INSERT INTO version_events VALUES(3,'01a2ad8c-67b1-741e-bed5-ca7137293939','01a2ad8c-662a-7611-8704-431db65d8633','01a2ad8c-67b0-7585-88dd-83f30def5fab',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-25T14:13:09.680131Z');
INSERT INTO version_events VALUES(4,'01a2ad8c-67bf-75a3-a85b-b93728f1f886','01a2ad8c-662a-7611-8704-431db65d8633','01a2ad8c-67b0-7585-88dd-83f30def5fab','proposed','deprecated',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','The candidate ran in staging for a week','01a2ad8c-67bf-75a3-a85b-b9368f25087d','{}','2026-12-25T14:13:09.695155Z');
INSERT INTO version_events VALUES(5,'01a2ad8c-67c1-75f9-a980-2293d0eb1ec6','01a2ad8c-662a-7611-8704-431db65d8633','01a2ad8c-67c1-75f9-a980-229281bafa7e',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,'01a2ad8c-67bf-75a3-a85b-b9368f25087d','{}','2026-12-25T14:13:09.695155Z');
INSERT INTO version_events VALUES(6,'01a2ad8c-67cf-7510-9f6e-ce1952c0658e','01a2ad8c-662a-7611-8704-431db65d8633','01a2ad8c-6633-726b-920d-94cecff68b94','default','deprecated',3,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Approved for all environments','01a2ad8c-67ce-723e-87c6-4002716a41bd','{"replaced_default_version_uuid":"01a2ad8c-6633-726b-920d-94cecff68b94"}','2026-12-25T14:13:09.710796Z');
INSERT INTO version_events VALUES(7,'01a2ad8c-67cf-7510-9f6e-ce1a695a1f73','01a2ad8c-662a-7611-8704-431db65d8633','01a2ad8c-67c1-75f9-a980-229281bafa7e','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Approved for all environments','01a2ad8c-67ce-723e-87c6-4002716a41bd','{"replaced_default_version_uuid":"01a2ad8c-6633-726b-920d-94cecff68b94"}','2026-12-25T14:13:09.710796Z');
INSERT INTO version_events VALUES(8,'01a2ad8c-697f-724f-ab7c-65cb647b371c','01a2ad8c-6959-72ad-ab9f-13cca8edb70a','01a2ad8c-697e-71d3-bbfe-3d030a2da382',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-25T14:13:10.141833Z');
INSERT INTO version_events VALUES(9,'01a2ad8c-6992-706d-a73b-129653c6f569','01a2ad8c-6959-72ad-ab9f-13cca8edb70a','01a2ad8c-697e-71d3-bbfe-3d030a2da382','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Ready',NULL,'{"replaced_default_version_uuid":null}','2026-12-25T14:13:10.161563Z');
INSERT INTO version_events VALUES(10,'01a2ad8c-699f-77e5-8141-ac93a1eff69d','01a2ad8c-6959-72ad-ab9f-13cca8edb70a','01a2ad8c-699f-77e5-8141-ac929b1d1f0f',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-25T14:13:10.17468Z');
INSERT INTO version_events VALUES(11,'01a2ad8c-69ae-7758-8884-ae71e483d1d6','01a2ad8c-6959-72ad-ab9f-13cca8edb70a','01a2ad8c-697e-71d3-bbfe-3d030a2da382','default','deprecated',3,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Ready',NULL,'{"replaced_default_version_uuid":"01a2ad8c-697e-71d3-bbfe-3d030a2da382"}','2026-12-25T14:13:10.189414Z');
INSERT INTO version_events VALUES(12,'01a2ad8c-69ae-7758-8884-ae7234431b16','01a2ad8c-6959-72ad-ab9f-13cca8edb70a','01a2ad8c-699f-77e5-8141-ac929b1d1f0f','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Ready',NULL,'{"replaced_default_version_uuid":"01a2ad8c-697e-71d3-bbfe-3d030a2da382"}','2026-12-25T14:13:10.189414Z');
INSERT INTO version_events VALUES(13,'01a2ad8c-69c7-7509-b851-bc3fc7360a42','01a2ad8c-6959-72ad-ab9f-13cca8edb70a','01a2ad8c-697e-71d3-bbfe-3d030a2da382','deprecated','defective',4,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Leaks',NULL,'{}','2026-12-25T14:13:10.214856Z');
CREATE TABLE receipts (
    org              TEXT NOT NULL,
    scope            TEXT NOT NULL,
    idempotency_key  TEXT NOT NULL,
    fingerprint      TEXT NOT NULL,
    response         TEXT NOT NULL,
    created_at       TEXT NOT NULL,
    PRIMARY KEY (org, scope, idempotency_key)
);
INSERT INTO receipts VALUES('default','create module network','3c7d1285-5c21-4a04-92e5-c1be12d0b16f','e2b2847fc01594a708725efe0c8e0c0823e85261b4e088afc6b4d715b2b0d15c','{"created_at":"2026-12-25T14:13:09.28994Z","description":"","display_name":"Network","managed_default_generation":0,"org_id":"default","resource_type":"network","resource_version":1,"slug":"network","status":"active","tags":{"team":"platform"},"uuid":"01a2ad8c-662a-7611-8704-431db65d8633"}','2026-12-25T14:13:09.28994Z');
INSERT INTO receipts VALUES('default','publish network','b08b1f1174d254b643fb1e5b317ea80281bfb79598b28a4e73eadc2dede8f5fd','b08b1f1174d254b643fb1e5b317ea80281bfb79598b28a4e73eadc2dede8f5fd','{"artifact_digest":"","created_at":"2026-12-25T14:13:09.298259Z","lifecycle_status":"proposed","migration_generation":"managed","module_slug":"network","module_uuid":"01a2ad8c-662a-7611-8704-431db65d8633","opaque_version_id":"1.0.0","org_id":"default","published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","resource_version":1,"semantic_version":"1.0.0","source_revision":"4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","uuid":"01a2ad8c-6633-726b-920d-94cecff68b94","verification_status":"unverified"}','2026-12-25T14:13:09.298259Z');
INSERT INTO receipts VALUES('default','promote network 01a2ad8c-6633-726b-920d-94cecff68b94','d283f131f3a27a064a52c7743058ac524ec7a2f474f6750c74f00fb7607d7be1','d283f131f3a27a064a52c7743058ac524ec7a2f474f6750c74f00fb7607d7be1','{"artifact_digest":"","created_at":"2026-12-25T14:13:09.298259Z","lifecycle_status":"default","migration_generation":"v1","module_slug":"network","module_uuid":"01a2ad8c-662a-7611-8704-431db65d8633","opaque_version_id":"1.0.0","org_id":"default","published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","resource_version":2,"semantic_version":"1.0.0","source_revision":"4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","uuid":"01a2ad8c-6633-726b-920d-94cecff68b94","verification_status":"unverified"}','2026-12-25T14:13:09.300672Z');
INSERT INTO receipts VALUES('default','deploy 01a2ad8c-662c-738d-bb99-b4459c88a72e','134948ce-060d-4087-96fb-054377731493','586b4e694bcb54e80331e2a7ae11683ab6e4b949b20774b2cd2c46b35513b939','{"actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","created_at":"2026-12-25T14:13:09.335357Z","environment_id":"europe","environment_uuid":"01a2ad8c-662c-738d-bb99-b4459c88a72e","id":"01a2ad8c-6658-72f1-af17-2f2b55420c0c","modules":[{"module_id":"network","module_uuid":"01a2ad8c-662a-7611-8704-431db65d8633","semantic_version":"1.0.0","version_uuid":"01a2ad8c-6633-726b-920d-94cecff68b94"}],"project_id":"shop","status":"succeeded"}','2026-12-25T14:13:09.335357Z');
INSERT INTO receipts VALUES('default','pin 01a2ad8c-662c-738d-bb99-b4459c88a72e 01a2ad8c-662a-7611-8704-431db65d8633','eb96a555-0944-4463-a4eb-f61576e68f70','de6af4ae73208ed1bae08ff3763d210c5e1ce89c5f3e0e95c2fe75cbe029ca89','{"activation_event_id":"01a2ad8c-67ad-725e-b88f-80fffb6e1572","created_at":"2026-12-25T14:13:09.675246Z","created_by":"617bacd3-03e7-58ba-9447-05b47802e801","environment_id":"europe","environment_uuid":"01a2ad8c-662c-738d-bb99-b4459c88a72e","id":"01a2ad8c-67ad-725e-b88f-80fe0548c607","module_uuid":"01a2ad8c-662a-7611-8704-431db65d8633","org_id":"default","project_id":"shop","project_uuid":"01a2ad8c-661a-767d-a32d-432de783bf01","resource_version":1,"status":"active","updated_at":"2026-12-25T14:13:09.675246Z","version_uuid":"01a2ad8c-6633-726b-920d-94cecff68b94"}','2026-12-25T14:13:09.675246Z');
INSERT INTO receipts VALUES('default','supersede network','6b67b8327b0eac84a962e70b3f3989db1b604aa70237ebc46050bf4c036eda53','6b67b8327b0eac84a962e70b3f3989db1b604aa70237ebc46050bf4c036eda53','{"artifact_digest":"","created_at":"2026-12-25T14:13:09.680131Z","lifecycle_status":"proposed","migration_generation":"managed","module_slug":"network","module_uuid":"01a2ad8c-662a-7611-8704-431db65d8633","opaque_version_id":"1.1.0-rc.1","org_id":"default","published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","resource_version":1,"semantic_version":"1.1.0-rc.1","source_revision":"4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","uuid":"01a2ad8c-67b0-7585-88dd-83f30def5fab","verification_status":"unverified"}','2026-12-25T14:13:09.680131Z');
INSERT INTO receipts VALUES('default','graduate network 01a2ad8c-67b0-7585-88dd-83f30def5fab','3de41fc06d1f5fd063047a7bd8d3d04ffb6247581b2458740f0a67d3ee6bd946','3de41fc06d1f5fd063047a7bd8d3d04ffb6247581b2458740f0a67d3ee6bd946','{"correlation_id":"01a2ad8c-67bf-75a3-a85b-b9368f25087d","prerelease":{"artifact_digest":"","created_at":"2026-12-25T14:13:09.680131Z","lifecycle_status":"deprecated","migration_generation":"managed","module_slug":"network","module_uuid":"01a2ad8c-662a-7611-8704-431db65d8633","opaque_version_id":"1.1.0-rc.1","org_id":"default","published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","resource_version":2,"semantic_version":"1.1.0-rc.1","source_revision":"4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","uuid":"01a2ad8c-67b0-7585-88dd-83f30def5fab","verification_status":"unverified"},"stable":{"artifact_digest":"","created_at":"2026-12-25T14:13:09.695155Z","lifecycle_status":"proposed","migration_generation":"managed","module_slug":"network","module_uuid":"01a2ad8c-662a-7611-8704-431db65d8633","opaque_version_id":"1.1.0","org_id":"default","published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","release_notes":"Turns on flow logs.","resource_version":1,"semantic_version":"1.1.0","source_revision":"4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","uuid":"01a2ad8c-67c1-75f9-a980-229281bafa7e","verification_status":"unverified"}}','2026-12-25T14:13:09.695155Z');
INSERT INTO receipts VALUES('default','bulk pin 01a2ad8c-662a-7611-8704-431db65d8633','5166840501e9d8d4497e777a0ca4a98680e4e6f44cb0ad55a574253b0df79856','fa517089d0ce7fa6dd7877265c8ca8d14e0c26dd5c23d8cd70661a893221d381','{"action":"pin","operation_id":"01a2ad8c-67c3-7385-874f-2872b0b6696a","pins":[{"activation_event_id":"01a2ad8c-67ad-725e-b88f-80fffb6e1572","created_at":"2026-12-25T14:13:09.675246Z","created_by":"617bacd3-03e7-58ba-9447-05b47802e801","environment_id":"europe","environment_uuid":"01a2ad8c-662c-738d-bb99-b4459c88a72e","id":"01a2ad8c-67ad-725e-b88f-80fe0548c607","module_uuid":"01a2ad8c-662a-7611-8704-431db65d8633","org_id":"default","project_id":"shop","project_uuid":"01a2ad8c-661a-767d-a32d-432de783bf01","resource_version":1,"status":"active","updated_at":"2026-12-25T14:13:09.675246Z","version_uuid":"01a2ad8c-6633-726b-920d-94cecff68b94"}]}','2026-12-25T14:13:09.698778Z');
INSERT INTO receipts VALUES('default','note 01a2ad8c-67ad-725e-b88f-80fe0548c607 617bacd3-03e7-58ba-9447-05b47802e801','74f27ba3614103e8cbe092f276d3acc3c123d6074192c39d172e08f6b2e29e98','e3a7ef9ca7b45d3c8286c589017b37a7ca8361606da069828178356cf4be37ad','{"activation_event_id":"01a2ad8c-67ad-725e-b88f-80fffb6e1572","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","actor_type":"user","created_at":"2026-12-25T14:13:09.70062Z","event_type":"note_added","from_status":"active","id":"01a2ad8c-67c5-7667-a8ce-6ac5c889776f","note":"The freeze now lasts until February","pin_id":"01a2ad8c-67ad-725e-b88f-80fe0548c607","revision":2,"sequence":2,"to_status":"active"}','2026-12-25T14:13:09.70062Z');
INSERT INTO receipts VALUES('default','transaction','2a887e902ac38c8cd34852434fe9f0d34f3cb3f8ed84eb67b239aec4a40ff2e6','2a887e902ac38c8cd34852434fe9f0d34f3cb3f8ed84eb67b239aec4a40ff2e6','{"correlation_id":"01a2ad8c-67ce-723e-87c6-4002716a41bd","versions":[{"artifact_digest":"","created_at":"2026-12-25T14:13:09.695155Z","lifecycle_status":"default","migration_generation":"managed","module_slug":"network","module_uuid":"01a2ad8c-662a-7611-8704-431db65d8633","opaque_version_id":"1.1.0","org_id":"default","published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","release_notes":"Turns on flow logs.","resource_version":2,"semantic_version":"1.1.0","source_revision":"4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","uuid":"01a2ad8c-67c1-75f9-a980-229281bafa7e","verification_status":"unverified"}]}','2026-12-25T14:13:09.710796Z');
INSERT INTO receipts VALUES('default','create module bucket','b86d1769-674d-420d-9b68-892089904ede','cc300ae1673b1cbd97912bd2b27099a1c1603bb8bfc8321f4f62142aa5ea3e37','{"created_at":"2026-12-25T14:13:10.105436Z","description":"","display_name":"bucket","managed_default_generation":0,"org_id":"default","resource_type":"any","resource_version":1,"slug":"bucket","status":"active","tags":{"für":"alle"},"uuid":"01a2ad8c-6959-72ad-ab9f-13cca8edb70a"}','2026-12-25T14:13:10.105436Z');
INSERT INTO receipts VALUES('default','create module retired','6be27a91-b8d9-4a07-94ba-358df7e33c70','eeedb19f3338c780176849668ceeded509315c9b29e5c72cb9d23e2d4f6acec1','{"created_at":"2026-12-25T14:13:10.121323Z","description":"","display_name":"retired","managed_default_generation":0,"org_id":"default","resource_type":"any","resource_version":1,"slug":"retired","status":"active","tags":{"für":"alle"},"uuid":"01a2ad8c-6969-7386-baba-3c93d5d40814"}','2026-12-25T14:13:10.121323Z');
INSERT INTO receipts VALUES('default','publish bucket','024438e2-3a37-4451-bed5-7fd11fc16857','f165c05d33274e56e0a26596b5c5d5f7b864803e7ec8c3234df0f4db80ef202a','{"artifact_digest":"","created_at":"2026-12-25T14:13:10.141833Z","lifecycle_status":"proposed","migration_generation":"managed","module_slug":"bucket","module_uuid":"01a2ad8c-6959-72ad-ab9f-13cca8edb70a","opaque_version_id":"1.0.0+build","org_id":"default","published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","resource_version":1,"semantic_version":"1.0.0+build","source_revision":"","uuid":"01a2ad8c-697e-71d3-bbfe-3d030a2da382","verification_status":"unverified"}','2026-12-25T14:13:10.141833Z');
INSERT INTO receipts VALUES('default','promote bucket 1.0.0+build','31770057-b5bf-4cb4-b30c-293b534426ee','77f01262b9de2a10907bd98ead54d4b6b33da5fe1d5a03e4d0f39eae2dad3f92','{"artifact_digest":"","created_at":"2026-12-25T14:13:10.141833Z","lifecycle_status":"default","migration_generation":"v1","module_slug":"bucket","module_uuid":"01a2ad8c-6959-72ad-ab9f-13cca8edb70a","opaque_version_id":"1.0.0+build","org_id":"default","published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","resource_version":2,"semantic_version":"1.0.0+build","source_revision":"","uuid":"01a2ad8c-697e-71d3-bbfe-3d030a2da382","verification_status":"unverified"}','2026-12-25T14:13:10.161563Z');
INSERT INTO receipts VALUES('default','publish bucket','cde8421b-6390-4796-a1be-c5abf4e8ec24','9cf6ba84cf686f308b8361259a2ef19ea17aeb568bcd16bc146cf0795bb94332','{"artifact_digest":"","created_at":"2026-12-25T14:13:10.17468Z","lifecycle_status":"proposed","migration_generation":"managed","module_slug":"bucket","module_uuid":"01a2ad8c-6959-72ad-ab9f-13cca8edb70a","opaque_version_id":"1.0.1","org_id":"default","published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","resource_version":1,"semantic_version":"1.0.1","source_revision":"","uuid":"01a2ad8c-699f-77e5-8141-ac929b1d1f0f","verification_status":"unverified"}','2026-12-25T14:13:10.17468Z');
INSERT INTO receipts VALUES('default','promote bucket 1.0.1','24fd640d-a5ca-4cea-93f5-2ac582baf836','77f01262b9de2a10907bd98ead54d4b6b33da5fe1d5a03e4d0f39eae2dad3f92','{"artifact_digest":"","created_at":"2026-12-25T14:13:10.17468Z","lifecycle_status":"default","migration_generation":"managed","module_slug":"bucket","module_uuid":"01a2ad8c-6959-72ad-ab9f-13cca8edb70a","opaque_version_id":"1.0.1","org_id":"default","published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","resource_version":2,"semantic_version":"1.0.1","source_revision":"","uuid":"01a2ad8c-699f-77e5-8141-ac929b1d1f0f","verification_status":"unverified"}','2026-12-25T14:13:10.189414Z');
INSERT INTO receipts VALUES('default','mark-defective bucket 1.0.0+build','f11c0421-c0dd-47c2-8ec1-1628775bcde1','3d6d4a02c4a8508e3dfdc71a1359377fb827d94e632da4a1310870a63e08c237','{"artifact_digest":"","created_at":"2026-12-25T14:13:10.141833Z","lifecycle_status":"defective","migration_generation":"v1","module_slug":"bucket","module_uuid":"01a2ad8c-6959-72ad-ab9f-13cca8edb70a","opaque_version_id":"1.0.0+build","org_id":"default","published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","resource_version":4,"semantic_version":"1.0.0+build","source_revision":"","uuid":"01a2ad8c-697e-71d3-bbfe-3d030a2da382","verification_status":"unverified"}','2026-12-25T14:13:10.214856Z');
INSERT INTO receipts VALUES('default','archive module retired','archive-retired','43e555df2442d5396889f57da13379ffb3a46b1d5a1087da68a6c02bc82efb30','{"archive_reason":"Unused","archived_at":"2026-12-25T14:13:10.232742Z","archived_by":"617bacd3-03e7-58ba-9447-05b47802e801","created_at":"2026-12-25T14:13:10.121323Z","description":"","display_name":"retired","managed_default_generation":0,"org_id":"default","resource_type":"any","resource_version":2,"slug":"retired","status":"archived","tags":{"für":"alle"},"uuid":"01a2ad8c-6969-7386-baba-3c93d5d40814"}','2026-12-25T14:13:10.232742Z');
INSERT INTO receipts VALUES('default','deploy 01a2ad8c-6a06-73ee-affe-b96a9290964b','3abb84a2-7c7c-47e9-8622-8cb8512bca04','9f70c89eb91e0d74e27b7937758557e45aec6a25fa51c9f44a4b3b6d63c6782f','{"actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","created_at":"2026-12-25T14:13:10.290402Z","environment_id":"asia","environment_uuid":"01a2ad8c-6a06-73ee-affe-b96a9290964b","id":"01a2ad8c-6a12-729b-96f5-0dfc54372afc","modules":[],"project_id":"shop","status":"failed"}','2026-12-25T14:13:10.290402Z');
CREATE TABLE tokens (
    org              TEXT NOT NULL,
    name             TEXT NOT NULL,
    secret_hash      TEXT NOT NULL UNIQUE,
    actor            TEXT NOT NULL,
    permissions      TEXT NOT NULL,
    created_at       TEXT NOT NULL, scope TEXT,
    PRIMARY KEY (org, name)
);
INSERT INTO tokens VALUES('default','scoped','cb492a635f4266b79c7d75dfe80e84fff6ef72ff1ebc159310d1e1203813c137','f1ba2269-5200-4c38-8b83-e85bcccac4f7','["deployment_write"]','2026-12-25T14:13:10.310363Z','{"name":"shop","project_uuid":"01a2ad8c-661a-767d-a32d-432de783bf01"}');
INSERT INTO tokens VALUES('default','reader','1c820609c70005617e20f94438d90e283055677a9978badf50242ea9d0b33a97','95c582d3-49f9-4c6e-a3dc-ce5025ea8cd1','["module.read"]','2026-12-25T14:13:10.966102Z',NULL);
CREATE TABLE projects (
    org              TEXT NOT NULL,
    id               TEXT NOT NULL,
    record           TEXT NOT NULL,
    PRIMARY KEY (org, id)
);
INSERT INTO projects VALUES('default','shop','{"created_at":"2026-12-25T14:13:09.274975Z","display_name":"Web shop","id":"shop","status":"active","updated_at":"2026-12-25T14:13:09.274975Z","uuid":"01a2ad8c-661a-767d-a32d-432de783bf01"}');
CREATE TABLE environment_types (
    org              TEXT NOT NULL,
    id               TEXT NOT NULL,
    record           TEXT NOT NULL,
    PRIMARY KEY (org, id)
);
INSERT INTO environment_types VALUES('default','production','{"created_at":"2026-12-25T14:13:09.271711Z","display_name":"production","id":"production","is_production":true,"uuid":"01a2ad8c-6617-7203-87c9-a4e679f1b615"}');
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
INSERT INTO environments VALUES('01a2ad8c-662c-738d-bb99-b4459c88a72e','default','shop','europe','production','{"created_at":"2026-12-25T14:13:09.291213Z","display_name":"europe","env_type_id":"production","id":"europe","labels":{},"project_id":"shop","project_uuid":"01a2ad8c-661a-767d-a32d-432de783bf01","status":"active","updated_at":"2026-12-25T14:13:09.291213Z","uuid":"01a2ad8c-662c-738d-bb99-b4459c88a72e"}',NULL,'01a2ad8c-6658-72f1-af17-2f2b55420c0c','2026-12-25T14:13:09.335357Z');
INSERT INTO environments VALUES('01a2ad8c-6a06-73ee-affe-b96a9290964b','default','shop','asia','production','{"created_at":"2026-12-25T14:13:10.278449Z","display_name":"asia","env_type_id":"production","id":"asia","labels":{},"project_id":"shop","project_uuid":"01a2ad8c-661a-767d-a32d-432de783bf01","status":"active","updated_at":"2026-12-25T14:13:10.278449Z","uuid":"01a2ad8c-6a06-73ee-affe-b96a9290964b"}',NULL,NULL,NULL);
CREATE TABLE deployments (
    sequence         INTEGER PRIMARY KEY,
    id               TEXT NOT NULL UNIQUE,
    environment_uuid TEXT NOT NULL REFERENCES environments (uuid),
    record           TEXT NOT NULL
);
INSERT INTO deployments VALUES(1,'01a2ad8c-6658-72f1-af17-2f2b55420c0c','01a2ad8c-662c-738d-bb99-b4459c88a72e','{"actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","created_at":"2026-12-25T14:13:09.335357Z","environment_id":"europe","environment_uuid":"01a2ad8c-662c-738d-bb99-b4459c88a72e","id":"01a2ad8c-6658-72f1-af17-2f2b55420c0c","modules":[{"module_id":"network","module_uuid":"01a2ad8c-662a-7611-8704-431db65d8633","semantic_version":"1.0.0","version_uuid":"01a2ad8c-6633-726b-920d-94cecff68b94"}],"project_id":"shop","status":"succeeded"}');
INSERT INTO deployments VALUES(2,'01a2ad8c-6a12-729b-96f5-0dfc54372afc','01a2ad8c-6a06-73ee-affe-b96a9290964b','{"actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","created_at":"2026-12-25T14:13:10.290402Z","environment_id":"asia","environment_uuid":"01a2ad8c-6a06-73ee-affe-b96a9290964b","id":"01a2ad8c-6a12-729b-96f5-0dfc54372afc","modules":[],"project_id":"shop","status":"failed"}');
CREATE TABLE deployed_versions (
    deployment_id    TEXT NOT NULL REFERENCES deployments (id),
    module_uuid      TEXT NOT NULL,
    version_uuid     TEXT NOT NULL REFERENCES versions (uuid),
    PRIMARY KEY (deployment_id, module_uuid, version_uuid)
);
INSERT INTO deployed_versions VALUES('01a2ad8c-6658-72f1-af17-2f2b55420c0c','01a2ad8c-662a-7611-8704-431db65d8633','01a2ad8c-6633-726b-920d-94cecff68b94');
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
INSERT INTO pins VALUES(1,'01a2ad8c-67ad-725e-b88f-80fe0548c607','default','01a2ad8c-662c-738d-bb99-b4459c88a72e','01a2ad8c-662a-7611-8704-431db65d8633','01a2ad8c-6633-726b-920d-94cecff68b94','active','{"activation_event_id":"01a2ad8c-67ad-725e-b88f-80fffb6e1572","created_at":"2026-12-25T14:13:09.675246Z","created_by":"617bacd3-03e7-58ba-9447-05b47802e801","environment_id":"europe","environment_uuid":"01a2ad8c-662c-738d-bb99-b4459c88a72e","id":"01a2ad8c-67ad-725e-b88f-80fe0548c607","module_uuid":"01a2ad8c-662a-7611-8704-431db65d8633","org_id":"default","project_id":"shop","project_uuid":"01a2ad8c-661a-767d-a32d-432de783bf01","resource_version":1,"status":"active","updated_at":"2026-12-25T14:13:09.675246Z","version_uuid":"01a2ad8c-6633-726b-920d-94cecff68b94"}');
CREATE TABLE pin_events (
    sequence         INTEGER PRIMARY KEY,
    pin_id           TEXT NOT NULL REFERENCES pins (id),
    revision         BIGINT NOT NULL,
    record           TEXT NOT NULL,
    UNIQUE (pin_id, revision)
);
INSERT INTO pin_events VALUES(1,'01a2ad8c-67ad-725e-b88f-80fe0548c607',1,'{"activation_event_id":"01a2ad8c-67ad-725e-b88f-80fffb6e1572","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","actor_type":"user","created_at":"2026-12-25T14:13:09.675246Z","event_type":"created","id":"01a2ad8c-67ad-725e-b88f-80fffb6e1572","pin_id":"01a2ad8c-67ad-725e-b88f-80fe0548c607","reason":"Change freeze until January","revision":0,"sequence":0,"to_status":"active"}');
INSERT INTO pin_events VALUES(2,'01a2ad8c-67ad-725e-b88f-80fe0548c607',2,'{"activation_event_id":"01a2ad8c-67ad-725e-b88f-80fffb6e1572","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","actor_type":"user","created_at":"2026-12-25T14:13:09.70062Z","event_type":"note_added","from_status":"active","id":"01a2ad8c-67c5-7667-a8ce-6ac5c889776f","note":"The freeze now lasts until February","pin_id":"01a2ad8c-67ad-725e-b88f-80fe0548c607","revision":0,"sequence":0,"to_status":"active"}');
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
