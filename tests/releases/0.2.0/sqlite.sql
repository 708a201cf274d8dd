PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE octl_store (uuid TEXT NOT NULL, schema_version BIGINT NOT NULL);
INSERT INTO octl_store VALUES('d0c8709d-7aff-42f6-9df2-e450cc20932d',7);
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
INSERT INTO resource_types VALUES('default','network','{"id":"network","description":"A private network","output_schema":{},"module_contract":{"properties":{"module_params":{"required":["cidr"]}},"type":"object"},"is_developer_accessible":true}','active',1,'2026-12-26T09:19:33.443091Z','{}');
INSERT INTO resource_types VALUES('default','terraform-module','{"id":"terraform-module","output_schema":{},"is_developer_accessible":true}','active',1,'2026-12-26T09:19:34.820031Z','{}');
INSERT INTO resource_types VALUES('default','any','{"id":"any","output_schema":{},"is_developer_accessible":true}','active',1,'2026-12-26T09:19:35.460305Z','{}');
CREATE TABLE module_providers (
    org              TEXT NOT NULL,
    name             TEXT NOT NULL,
    settings         TEXT NOT NULL,
    created_at       TEXT NOT NULL,
    PRIMARY KEY (org, name)
);
INSERT INTO module_providers VALUES('default','aws.europe','{"source":"hashicorp/aws","version_constraint":"~> 6.0","configuration":{"region":"eu-west-1"}}','2026-12-26T09:19:34.03461Z');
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
INSERT INTO modules VALUES('01a2b1a5-f656-745b-b55a-47735c0478ce','default','network','network','{"display_name":"Network","description":"","tags":{"team":"platform"}}','active',3,'01a2b1a5-fbcb-75f3-9319-cd8d64fbfd16','01a2b1a5-f66a-7086-bdde-4a21e026c655','01a2b1a5-fbcb-75f3-9319-cd8d64fbfd16',2,'2026-12-26T09:19:33.461423Z','{}');
INSERT INTO modules VALUES('01a2b1a5-fba4-7696-bbb3-8f5e586f402d','default','vpc','terraform-module','{"display_name":"vpc","description":"","tags":{}}','active',3,'01a2b1a5-fba8-7068-a30a-2a6c76890266','01a2b1a5-fba7-766d-b114-b3b8cadacbd2','01a2b1a5-fba8-7068-a30a-2a6c76890266',2,'2026-12-26T09:19:34.820031Z','{}');
INSERT INTO modules VALUES('01a2b1a5-fe3a-7395-a6f8-0eef53e58cd9','default','bucket','any','{"display_name":"bucket","description":"","tags":{"für":"alle"}}','active',3,'01a2b1a5-fe92-7051-b6d0-775365c50592','01a2b1a5-fe68-75df-8ec5-0b2157acb3df','01a2b1a5-fe92-7051-b6d0-775365c50592',2,'2026-12-26T09:19:35.482214Z','{}');
INSERT INTO modules VALUES('01a2b1a5-fe54-71e5-9797-982366973850','default','retired','any','{"display_name":"retired","description":"","tags":{"für":"alle"}}','archived',2,NULL,NULL,NULL,0,'2026-12-26T09:19:35.507808Z','{"archived_at":"2026-12-26T09:19:35.629738Z","archived_by":"617bacd3-03e7-58ba-9447-05b47802e801","archive_reason":"Unused"}');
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
INSERT INTO catalogue_events VALUES(1,'default','module 01a2b1a5-fe54-71e5-9797-982366973850','module.archived','617bacd3-03e7-58ba-9447-05b47802e801','tester','Unused','2026-12-26T09:19:35.629738Z');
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
INSERT INTO versions VALUES(1,'01a2b1a5-f66a-7086-bdde-4a21e026c655','01a2b1a5-f656-745b-b55a-47735c0478ce','1.0.0','v1','deprecated',3,'','4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-26T09:19:33.482096Z');
INSERT INTO versions VALUES(2,'01a2b1a5-fb9b-77a1-908d-147a49abb87c','01a2b1a5-f656-745b-b55a-47735c0478ce','1.1.0-rc.1','managed','deprecated',2,'','4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-26T09:19:34.806723Z');
INSERT INTO versions VALUES(3,'01a2b1a5-fba7-766d-b114-b3b353c5e600','01a2b1a5-fba4-7696-bbb3-8f5e586f402d','1.0.1','managed','defective',2,'','6.0.1','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-26T09:19:34.820031Z');
INSERT INTO versions VALUES(4,'01a2b1a5-fba7-766d-b114-b3b8cadacbd2','01a2b1a5-fba4-7696-bbb3-8f5e586f402d','1.0.0','v1','deprecated',3,'','6.0.0','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-26T09:19:34.820031Z');
INSERT INTO versions VALUES(5,'01a2b1a5-fba8-7068-a30a-2a6c76890266','01a2b1a5-fba4-7696-bbb3-8f5e586f402d','1.1.0','managed','default',2,'','6.1.0','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-26T09:19:34.820031Z');
INSERT INTO versions VALUES(6,'01a2b1a5-fba9-71a1-a4f8-09e995b9490b','01a2b1a5-fba4-7696-bbb3-8f5e586f402d','1.2.0-rc.1','managed','proposed',1,'','','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-26T09:19:34.820031Z');
INSERT INTO versions VALUES(7,'01a2b1a5-fbcb-75f3-9319-cd8d64fbfd16','01a2b1a5-f656-745b-b55a-47735c0478ce','1.1.0','managed','default',2,'','4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10','Turns on flow logs.','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-26T09:19:34.858322Z');
INSERT INTO versions VALUES(8,'01a2b1a5-fe68-75df-8ec5-0b2157acb3df','01a2b1a5-fe3a-7395-a6f8-0eef53e58cd9','1.0.0+build','v1','defective',4,'','','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-26T09:19:35.527306Z');
INSERT INTO versions VALUES(9,'01a2b1a5-fe92-7051-b6d0-775365c50592','01a2b1a5-fe3a-7395-a6f8-0eef53e58cd9','1.0.1','managed','default',2,'','','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-26T09:19:35.569055Z');
CREATE TABLE version_contents (
    version_uuid     TEXT NOT NULL PRIMARY KEY REFERENCES versions (uuid),
    content          TEXT NOT NULL
);
INSERT INTO version_contents VALUES('01a2b1a5-f66a-7086-bdde-4a21e026c655','{"module_source":"git::https://example.com/modules.git//network?ref=4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","module_inputs":{},"module_params":{"cidr":{"type":"string"}},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2b1a5-fb9b-77a1-908d-147a49abb87c','{"module_source":"git::https://example.com/modules.git//network?ref=4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","module_inputs":{"flow_logs":true},"module_params":{"cidr":{"type":"string"}},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2b1a5-fba7-766d-b114-b3b353c5e600','{"module_source":"terraform-aws-modules/vpc/aws","module_inputs":{},"module_params":{},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2b1a5-fba7-766d-b114-b3b8cadacbd2','{"module_source":"terraform-aws-modules/vpc/aws","module_inputs":{},"module_params":{},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2b1a5-fba8-7068-a30a-2a6c76890266','{"module_source":"terraform-aws-modules/vpc/aws","module_inputs":{},"module_params":{},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2b1a5-fba9-71a1-a4f8-09e995b9490b','{"module_source":"inline","module_source_code":"output \"id\" { value = \"vpc\" }","module_inputs":{},"module_params":{},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2b1a5-fbcb-75f3-9319-cd8d64fbfd16','{"module_source":"git::https://example.com/modules.git//network?ref=4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","module_inputs":{"flow_logs":true},"module_params":{"cidr":{"type":"string"}},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2b1a5-fe68-75df-8ec5-0b2157acb3df','{"module_source":"inline","module_source_code":"# é $${x} \\ ''\n","module_inputs":{"big":18446744073709551615,"half":0.5},"module_params":{},"provider_mapping":{},"dependencies":{"a":{"type":"any"}},"coprovisioned":[{"type":"any"}],"output_schema":{}}');
INSERT INTO version_contents VALUES('01a2b1a5-fe92-7051-b6d0-775365c50592','{"module_source":"inline","module_source_code":"# é $${x} \\ ''\n","module_inputs":{"big":18446744073709551615,"half":0.5},"module_params":{},"provider_mapping":{},"dependencies":{"a":{"type":"any"}},"coprovisioned":[{"type":"any"}],"output_schema":{}}');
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
INSERT INTO version_events VALUES(1,'01a2b1a5-f66a-7086-bdde-4a22a06db419','01a2b1a5-f656-745b-b55a-47735c0478ce','01a2b1a5-f66a-7086-bdde-4a21e026c655',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-26T09:19:33.482096Z');
INSERT INTO version_events VALUES(2,'01a2b1a5-f66b-7429-8664-c3cc729e0307','01a2b1a5-f656-745b-b55a-47735c0478ce','01a2b1a5-f66a-7086-bdde-4a21e026c655','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','First release',NULL,'{"replaced_default_version_uuid":null}','2026-12-26T09:19:33.482096Z');
INSERT INTO version_events VALUES(3,'01a2b1a5-fb9c-764d-94ab-106ad058f8e7','01a2b1a5-f656-745b-b55a-47735c0478ce','01a2b1a5-fb9b-77a1-908d-147a49abb87c',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-26T09:19:34.806723Z');
INSERT INTO version_events VALUES(4,'01a2b1a5-fba7-766d-b114-b3b48d45efe4','01a2b1a5-fba4-7696-bbb3-8f5e586f402d','01a2b1a5-fba7-766d-b114-b3b353c5e600',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,'01a2b1a5-fba4-7696-bbb3-8f60a2a7077d','{}','2026-12-26T09:19:34.820031Z');
INSERT INTO version_events VALUES(5,'01a2b1a5-fba7-766d-b114-b3b763a61925','01a2b1a5-fba4-7696-bbb3-8f5e586f402d','01a2b1a5-fba7-766d-b114-b3b353c5e600','proposed','defective',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Opens port 22','01a2b1a5-fba4-7696-bbb3-8f60a2a7077d','{"declared":true}','2026-12-26T09:19:34.820031Z');
INSERT INTO version_events VALUES(6,'01a2b1a5-fba8-7068-a30a-2a6884ca3d4c','01a2b1a5-fba4-7696-bbb3-8f5e586f402d','01a2b1a5-fba7-766d-b114-b3b8cadacbd2',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,'01a2b1a5-fba4-7696-bbb3-8f60a2a7077d','{}','2026-12-26T09:19:34.820031Z');
INSERT INTO version_events VALUES(7,'01a2b1a5-fba8-7068-a30a-2a6bf11cb6ff','01a2b1a5-fba4-7696-bbb3-8f5e586f402d','01a2b1a5-fba7-766d-b114-b3b8cadacbd2','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','CHG-1042','01a2b1a5-fba4-7696-bbb3-8f60a2a7077d','{"declared":true,"replaced_default_version_uuid":null}','2026-12-26T09:19:34.820031Z');
INSERT INTO version_events VALUES(8,'01a2b1a5-fba9-71a1-a4f8-09e37e8e7d26','01a2b1a5-fba4-7696-bbb3-8f5e586f402d','01a2b1a5-fba8-7068-a30a-2a6c76890266',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,'01a2b1a5-fba4-7696-bbb3-8f60a2a7077d','{}','2026-12-26T09:19:34.820031Z');
INSERT INTO version_events VALUES(9,'01a2b1a5-fba9-71a1-a4f8-09e611097863','01a2b1a5-fba4-7696-bbb3-8f5e586f402d','01a2b1a5-fba7-766d-b114-b3b8cadacbd2','default','deprecated',3,'617bacd3-03e7-58ba-9447-05b47802e801','tester','CHG-1042','01a2b1a5-fba4-7696-bbb3-8f60a2a7077d','{"declared":true,"replaced_default_version_uuid":"01a2b1a5-fba7-766d-b114-b3b8cadacbd2"}','2026-12-26T09:19:34.820031Z');
INSERT INTO version_events VALUES(10,'01a2b1a5-fba9-71a1-a4f8-09e8081e6b35','01a2b1a5-fba4-7696-bbb3-8f5e586f402d','01a2b1a5-fba8-7068-a30a-2a6c76890266','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','CHG-1042','01a2b1a5-fba4-7696-bbb3-8f60a2a7077d','{"declared":true,"replaced_default_version_uuid":"01a2b1a5-fba7-766d-b114-b3b8cadacbd2"}','2026-12-26T09:19:34.820031Z');
INSERT INTO version_events VALUES(11,'01a2b1a5-fbaa-741c-a877-27aadae66aef','01a2b1a5-fba4-7696-bbb3-8f5e586f402d','01a2b1a5-fba9-71a1-a4f8-09e995b9490b',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,'01a2b1a5-fba4-7696-bbb3-8f60a2a7077d','{}','2026-12-26T09:19:34.820031Z');
INSERT INTO version_events VALUES(12,'01a2b1a5-fbcb-75f3-9319-cd8ca53d0c72','01a2b1a5-f656-745b-b55a-47735c0478ce','01a2b1a5-fb9b-77a1-908d-147a49abb87c','proposed','deprecated',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','The candidate ran in staging for a week','01a2b1a5-fbcb-75f3-9319-cd8af7ae28f0','{}','2026-12-26T09:19:34.858322Z');
INSERT INTO version_events VALUES(13,'01a2b1a5-fbcb-75f3-9319-cd8e1baf4c31','01a2b1a5-f656-745b-b55a-47735c0478ce','01a2b1a5-fbcb-75f3-9319-cd8d64fbfd16',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,'01a2b1a5-fbcb-75f3-9319-cd8af7ae28f0','{}','2026-12-26T09:19:34.858322Z');
INSERT INTO version_events VALUES(14,'01a2b1a5-fbf6-737e-b5ee-214dce513fd8','01a2b1a5-f656-745b-b55a-47735c0478ce','01a2b1a5-f66a-7086-bdde-4a21e026c655','default','deprecated',3,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Approved for all environments','01a2b1a5-fbf6-737e-b5ee-214bfcfdf269','{"replaced_default_version_uuid":"01a2b1a5-f66a-7086-bdde-4a21e026c655"}','2026-12-26T09:19:34.902199Z');
INSERT INTO version_events VALUES(15,'01a2b1a5-fbf7-72f7-85a8-2f1fb78d6111','01a2b1a5-f656-745b-b55a-47735c0478ce','01a2b1a5-fbcb-75f3-9319-cd8d64fbfd16','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Approved for all environments','01a2b1a5-fbf6-737e-b5ee-214bfcfdf269','{"replaced_default_version_uuid":"01a2b1a5-f66a-7086-bdde-4a21e026c655"}','2026-12-26T09:19:34.902199Z');
INSERT INTO version_events VALUES(16,'01a2b1a5-fe68-75df-8ec5-0b22ba0f1046','01a2b1a5-fe3a-7395-a6f8-0eef53e58cd9','01a2b1a5-fe68-75df-8ec5-0b2157acb3df',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-26T09:19:35.527306Z');
INSERT INTO version_events VALUES(17,'01a2b1a5-fe7c-71eb-bf59-ece2aeb4cfef','01a2b1a5-fe3a-7395-a6f8-0eef53e58cd9','01a2b1a5-fe68-75df-8ec5-0b2157acb3df','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Ready',NULL,'{"replaced_default_version_uuid":null}','2026-12-26T09:19:35.547377Z');
INSERT INTO version_events VALUES(18,'01a2b1a5-fe92-7051-b6d0-77549c6e6891','01a2b1a5-fe3a-7395-a6f8-0eef53e58cd9','01a2b1a5-fe92-7051-b6d0-775365c50592',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-26T09:19:35.569055Z');
INSERT INTO version_events VALUES(19,'01a2b1a5-fea7-7610-bdb9-99a753971018','01a2b1a5-fe3a-7395-a6f8-0eef53e58cd9','01a2b1a5-fe68-75df-8ec5-0b2157acb3df','default','deprecated',3,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Ready',NULL,'{"replaced_default_version_uuid":"01a2b1a5-fe68-75df-8ec5-0b2157acb3df"}','2026-12-26T09:19:35.58956Z');
INSERT INTO version_events VALUES(20,'01a2b1a5-fea7-7610-bdb9-99a993e7ea3f','01a2b1a5-fe3a-7395-a6f8-0eef53e58cd9','01a2b1a5-fe92-7051-b6d0-775365c50592','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Ready',NULL,'{"replaced_default_version_uuid":"01a2b1a5-fe68-75df-8ec5-0b2157acb3df"}','2026-12-26T09:19:35.58956Z');
INSERT INTO version_events VALUES(21,'01a2b1a5-febb-75bf-82b6-e1146d8b6b22','01a2b1a5-fe3a-7395-a6f8-0eef53e58cd9','01a2b1a5-fe68-75df-8ec5-0b2157acb3df','deprecated','defective',4,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Leaks',NULL,'{}','2026-12-26T09:19:35.609671Z');
CREATE TABLE receipts (
    org              TEXT NOT NULL,
    scope            TEXT NOT NULL,
    idempotency_key  TEXT NOT NULL,
    fingerprint      TEXT NOT NULL,
    response         TEXT NOT NULL,
    created_at       TEXT NOT NULL,
    PRIMARY KEY (org, scope, idempotency_key)
);
INSERT INTO receipts VALUES('default','create module network','5e0a29e7-cc82-443d-a463-d52a2f31d8a2','e2b2847fc01594a708725efe0c8e0c0823e85261b4e088afc6b4d715b2b0d15c','{"org_id":"default","uuid":"01a2b1a5-f656-745b-b55a-47735c0478ce","slug":"network","display_name":"Network","description":"","tags":{"team":"platform"},"resource_type":"network","status":"active","resource_version":1,"managed_default_generation":0,"created_at":"2026-12-26T09:19:33.461423Z"}','2026-12-26T09:19:33.461423Z');
INSERT INTO receipts VALUES('default','launch network','748f4cc24bce4907dd63c36a8c0f345eaf6e9dc5215d9bc9625db52c235aa985','748f4cc24bce4907dd63c36a8c0f345eaf6e9dc5215d9bc9625db52c235aa985','{"org_id":"default","module_uuid":"01a2b1a5-f656-745b-b55a-47735c0478ce","module_slug":"network","uuid":"01a2b1a5-f66a-7086-bdde-4a21e026c655","semantic_version":"1.0.0","opaque_version_id":"1.0.0","migration_generation":"v1","lifecycle_status":"default","verification_status":"unverified","artifact_digest":"","source_revision":"4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-26T09:19:33.482096Z"}','2026-12-26T09:19:33.482096Z');
INSERT INTO receipts VALUES('default','deploy 01a2b1a5-f653-74b2-b645-8649193c93a1','cdd48b7b-24ad-4673-aba7-fbd6779f5102','586b4e694bcb54e80331e2a7ae11683ab6e4b949b20774b2cd2c46b35513b939','{"id":"01a2b1a5-f69c-7754-a6bd-e1a41cc78368","project_id":"shop","environment_id":"europe","environment_uuid":"01a2b1a5-f653-74b2-b645-8649193c93a1","status":"succeeded","modules":[{"module_id":"network","semantic_version":"1.0.0","module_uuid":"01a2b1a5-f656-745b-b55a-47735c0478ce","version_uuid":"01a2b1a5-f66a-7086-bdde-4a21e026c655"}],"actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","created_at":"2026-12-26T09:19:33.531623Z"}','2026-12-26T09:19:33.531623Z');
INSERT INTO receipts VALUES('default','supersede network','9d4797f30a9f211d1add37b1bae4fa76cd396dff85c4fc41879f2a8d77b28c3c','6b67b8327b0eac84a962e70b3f3989db1b604aa70237ebc46050bf4c036eda53','{"org_id":"default","module_uuid":"01a2b1a5-f656-745b-b55a-47735c0478ce","module_slug":"network","uuid":"01a2b1a5-fb9b-77a1-908d-147a49abb87c","semantic_version":"1.1.0-rc.1","opaque_version_id":"1.1.0-rc.1","migration_generation":"managed","lifecycle_status":"proposed","verification_status":"unverified","artifact_digest":"","source_revision":"4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","resource_version":1,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-26T09:19:34.806723Z"}','2026-12-26T09:19:34.806723Z');
INSERT INTO receipts VALUES('default','releases vpc','b457971e-fa54-42f4-b510-3feb77b0ff2a','1e07faf297c42c33fd99fc5d70882ac325881860313cc5a7771576b08c361304','{"correlation_id":"01a2b1a5-fba4-7696-bbb3-8f60a2a7077d","published":{"1.0.0":"01a2b1a5-fba7-766d-b114-b3b8cadacbd2","1.0.1":"01a2b1a5-fba7-766d-b114-b3b353c5e600","1.1.0":"01a2b1a5-fba8-7068-a30a-2a6c76890266","1.2.0-rc.1":"01a2b1a5-fba9-71a1-a4f8-09e995b9490b"}}','2026-12-26T09:19:34.820031Z');
INSERT INTO receipts VALUES('default','pin 01a2b1a5-f653-74b2-b645-8649193c93a1 01a2b1a5-f656-745b-b55a-47735c0478ce','c43bb6b1-6f5d-4ca7-b2f4-c99b1d87f6b1','6b7253076766a56cdc21cba69d3741a93c4c5019b71a01539a085f12d5c145de','{"id":"01a2b1a5-fbb3-7530-8643-10a1b3dc47fc","org_id":"default","project_uuid":"01a2b1a5-f633-718c-84f2-a74a9afcfaaf","project_id":"shop","environment_uuid":"01a2b1a5-f653-74b2-b645-8649193c93a1","environment_id":"europe","module_uuid":"01a2b1a5-f656-745b-b55a-47735c0478ce","version_uuid":"01a2b1a5-f66a-7086-bdde-4a21e026c655","status":"active","resource_version":1,"activation_event_id":"01a2b1a5-fbb3-7530-8643-10a2ede9794b","created_by":"617bacd3-03e7-58ba-9447-05b47802e801","created_at":"2026-12-26T09:19:34.834593Z","updated_at":"2026-12-26T09:19:34.834593Z"}','2026-12-26T09:19:34.834593Z');
INSERT INTO receipts VALUES('default','support network','5beaa650-41ca-45d2-b6b7-a97d5e845efa','d3c0b2659d0b1181230cbd1fa11b3ba1828f6ba1a0b41685089a4ab135673991','{"module_id":"network","line":"1.0","until":"2099-03-31","head":"1.0.0","reason":"Payments moves after its audit","actor_name":"tester","updated_at":"2026-12-26T09:19:34.84866Z"}','2026-12-26T09:19:34.84866Z');
INSERT INTO receipts VALUES('default','graduate network 01a2b1a5-fb9b-77a1-908d-147a49abb87c','3de41fc06d1f5fd063047a7bd8d3d04ffb6247581b2458740f0a67d3ee6bd946','3de41fc06d1f5fd063047a7bd8d3d04ffb6247581b2458740f0a67d3ee6bd946','{"prerelease":{"org_id":"default","module_uuid":"01a2b1a5-f656-745b-b55a-47735c0478ce","module_slug":"network","uuid":"01a2b1a5-fb9b-77a1-908d-147a49abb87c","semantic_version":"1.1.0-rc.1","opaque_version_id":"1.1.0-rc.1","migration_generation":"managed","lifecycle_status":"deprecated","verification_status":"unverified","artifact_digest":"","source_revision":"4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-26T09:19:34.806723Z"},"stable":{"org_id":"default","module_uuid":"01a2b1a5-f656-745b-b55a-47735c0478ce","module_slug":"network","uuid":"01a2b1a5-fbcb-75f3-9319-cd8d64fbfd16","semantic_version":"1.1.0","opaque_version_id":"1.1.0","migration_generation":"managed","lifecycle_status":"proposed","verification_status":"unverified","artifact_digest":"","source_revision":"4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","release_notes":"Turns on flow logs.","resource_version":1,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-26T09:19:34.858322Z"},"correlation_id":"01a2b1a5-fbcb-75f3-9319-cd8af7ae28f0"}','2026-12-26T09:19:34.858322Z');
INSERT INTO receipts VALUES('default','bulk pin 01a2b1a5-f656-745b-b55a-47735c0478ce','3a0d99dfa17512ecdb67cbe9d76abbc0ac6c9cf1627594902a2a112122dda753','3fade341060224a1035324f0b5708c41fc645b5bf66185954b1c481b3cf0d552','{"operation_id":"01a2b1a5-fbda-735c-91e5-76244ab0534e","action":"pin","pins":[{"id":"01a2b1a5-fbb3-7530-8643-10a1b3dc47fc","org_id":"default","project_uuid":"01a2b1a5-f633-718c-84f2-a74a9afcfaaf","project_id":"shop","environment_uuid":"01a2b1a5-f653-74b2-b645-8649193c93a1","environment_id":"europe","module_uuid":"01a2b1a5-f656-745b-b55a-47735c0478ce","version_uuid":"01a2b1a5-f66a-7086-bdde-4a21e026c655","status":"active","resource_version":1,"activation_event_id":"01a2b1a5-fbb3-7530-8643-10a2ede9794b","created_by":"617bacd3-03e7-58ba-9447-05b47802e801","created_at":"2026-12-26T09:19:34.834593Z","updated_at":"2026-12-26T09:19:34.834593Z"}]}','2026-12-26T09:19:34.873657Z');
INSERT INTO receipts VALUES('default','note 01a2b1a5-fbb3-7530-8643-10a1b3dc47fc 617bacd3-03e7-58ba-9447-05b47802e801','74f27ba3614103e8cbe092f276d3acc3c123d6074192c39d172e08f6b2e29e98','e3a7ef9ca7b45d3c8286c589017b37a7ca8361606da069828178356cf4be37ad','{"sequence":2,"id":"01a2b1a5-fbe4-7492-9c2a-b14227dfe7d5","pin_id":"01a2b1a5-fbb3-7530-8643-10a1b3dc47fc","revision":2,"event_type":"note_added","from_status":"active","to_status":"active","activation_event_id":"01a2b1a5-fbb3-7530-8643-10a2ede9794b","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","actor_type":"user","note":"The freeze now lasts until February","created_at":"2026-12-26T09:19:34.883611Z"}','2026-12-26T09:19:34.883611Z');
INSERT INTO receipts VALUES('default','transaction','06f33d0fde2f759452daacf5b5a231e84298c5a49c6a2540fa58323176721cd5','06f33d0fde2f759452daacf5b5a231e84298c5a49c6a2540fa58323176721cd5','{"correlation_id":"01a2b1a5-fbf6-737e-b5ee-214bfcfdf269","versions":[{"org_id":"default","module_uuid":"01a2b1a5-f656-745b-b55a-47735c0478ce","module_slug":"network","uuid":"01a2b1a5-fbcb-75f3-9319-cd8d64fbfd16","semantic_version":"1.1.0","opaque_version_id":"1.1.0","migration_generation":"managed","lifecycle_status":"default","verification_status":"unverified","artifact_digest":"","source_revision":"4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","release_notes":"Turns on flow logs.","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-26T09:19:34.858322Z"}]}','2026-12-26T09:19:34.902199Z');
INSERT INTO receipts VALUES('default','create module bucket','b98a92f0-f1be-4519-bf89-ad5247f169a6','cc300ae1673b1cbd97912bd2b27099a1c1603bb8bfc8321f4f62142aa5ea3e37','{"org_id":"default","uuid":"01a2b1a5-fe3a-7395-a6f8-0eef53e58cd9","slug":"bucket","display_name":"bucket","description":"","tags":{"für":"alle"},"resource_type":"any","status":"active","resource_version":1,"managed_default_generation":0,"created_at":"2026-12-26T09:19:35.482214Z"}','2026-12-26T09:19:35.482214Z');
INSERT INTO receipts VALUES('default','create module retired','15d9e925-848f-4b52-b3b0-9061e7a05276','eeedb19f3338c780176849668ceeded509315c9b29e5c72cb9d23e2d4f6acec1','{"org_id":"default","uuid":"01a2b1a5-fe54-71e5-9797-982366973850","slug":"retired","display_name":"retired","description":"","tags":{"für":"alle"},"resource_type":"any","status":"active","resource_version":1,"managed_default_generation":0,"created_at":"2026-12-26T09:19:35.507808Z"}','2026-12-26T09:19:35.507808Z');
INSERT INTO receipts VALUES('default','publish bucket','6913b0a0-2e91-4de7-ba0c-32bb4bea2533','f165c05d33274e56e0a26596b5c5d5f7b864803e7ec8c3234df0f4db80ef202a','{"org_id":"default","module_uuid":"01a2b1a5-fe3a-7395-a6f8-0eef53e58cd9","module_slug":"bucket","uuid":"01a2b1a5-fe68-75df-8ec5-0b2157acb3df","semantic_version":"1.0.0+build","opaque_version_id":"1.0.0+build","migration_generation":"managed","lifecycle_status":"proposed","verification_status":"unverified","artifact_digest":"","source_revision":"","resource_version":1,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-26T09:19:35.527306Z"}','2026-12-26T09:19:35.527306Z');
INSERT INTO receipts VALUES('default','promote bucket 1.0.0+build','81f5fbd5-6082-475e-bfdf-757a60f3b8d7','77f01262b9de2a10907bd98ead54d4b6b33da5fe1d5a03e4d0f39eae2dad3f92','{"org_id":"default","module_uuid":"01a2b1a5-fe3a-7395-a6f8-0eef53e58cd9","module_slug":"bucket","uuid":"01a2b1a5-fe68-75df-8ec5-0b2157acb3df","semantic_version":"1.0.0+build","opaque_version_id":"1.0.0+build","migration_generation":"v1","lifecycle_status":"default","verification_status":"unverified","artifact_digest":"","source_revision":"","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-26T09:19:35.527306Z"}','2026-12-26T09:19:35.547377Z');
INSERT INTO receipts VALUES('default','publish bucket','c8da48be-1f2a-459c-a46f-e0b2a76d4a64','9cf6ba84cf686f308b8361259a2ef19ea17aeb568bcd16bc146cf0795bb94332','{"org_id":"default","module_uuid":"01a2b1a5-fe3a-7395-a6f8-0eef53e58cd9","module_slug":"bucket","uuid":"01a2b1a5-fe92-7051-b6d0-775365c50592","semantic_version":"1.0.1","opaque_version_id":"1.0.1","migration_generation":"managed","lifecycle_status":"proposed","verification_status":"unverified","artifact_digest":"","source_revision":"","resource_version":1,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-26T09:19:35.569055Z"}','2026-12-26T09:19:35.569055Z');
INSERT INTO receipts VALUES('default','promote bucket 1.0.1','cc0ec71a-5f07-4bca-b402-f1e900f3003f','77f01262b9de2a10907bd98ead54d4b6b33da5fe1d5a03e4d0f39eae2dad3f92','{"org_id":"default","module_uuid":"01a2b1a5-fe3a-7395-a6f8-0eef53e58cd9","module_slug":"bucket","uuid":"01a2b1a5-fe92-7051-b6d0-775365c50592","semantic_version":"1.0.1","opaque_version_id":"1.0.1","migration_generation":"managed","lifecycle_status":"default","verification_status":"unverified","artifact_digest":"","source_revision":"","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-26T09:19:35.569055Z"}','2026-12-26T09:19:35.58956Z');
INSERT INTO receipts VALUES('default','mark-defective bucket 1.0.0+build','a04fa0d5-420d-4092-8e2f-aea2a3edb4b2','3d6d4a02c4a8508e3dfdc71a1359377fb827d94e632da4a1310870a63e08c237','{"org_id":"default","module_uuid":"01a2b1a5-fe3a-7395-a6f8-0eef53e58cd9","module_slug":"bucket","uuid":"01a2b1a5-fe68-75df-8ec5-0b2157acb3df","semantic_version":"1.0.0+build","opaque_version_id":"1.0.0+build","migration_generation":"v1","lifecycle_status":"defective","verification_status":"unverified","artifact_digest":"","source_revision":"","resource_version":4,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-26T09:19:35.527306Z"}','2026-12-26T09:19:35.609671Z');
INSERT INTO receipts VALUES('default','archive module retired','archive-retired','43e555df2442d5396889f57da13379ffb3a46b1d5a1087da68a6c02bc82efb30','{"org_id":"default","uuid":"01a2b1a5-fe54-71e5-9797-982366973850","slug":"retired","display_name":"retired","description":"","tags":{"für":"alle"},"resource_type":"any","status":"archived","resource_version":2,"managed_default_generation":0,"created_at":"2026-12-26T09:19:35.507808Z","archived_at":"2026-12-26T09:19:35.629738Z","archived_by":"617bacd3-03e7-58ba-9447-05b47802e801","archive_reason":"Unused"}','2026-12-26T09:19:35.629738Z');
INSERT INTO receipts VALUES('default','deploy 01a2b1a5-ff07-7405-879b-a3775df1cabd','bae42ba7-4b60-41c8-b96b-df3838021489','9f70c89eb91e0d74e27b7937758557e45aec6a25fa51c9f44a4b3b6d63c6782f','{"id":"01a2b1a5-ff19-7550-9c0b-9856d9630704","project_id":"shop","environment_id":"asia","environment_uuid":"01a2b1a5-ff07-7405-879b-a3775df1cabd","status":"failed","modules":[],"actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","created_at":"2026-12-26T09:19:35.704726Z"}','2026-12-26T09:19:35.704726Z');
INSERT INTO receipts VALUES('default','support bucket','e99c4862-3c25-4fcb-a5e1-fcd8ca0bf2ed','eb76f5a64ab35a1d2f7384408b5d1fea10d22026d8ab9abe3aaa99b988f80be7','{"module_id":"bucket","line":"1.0","head":"1.0.1","reason":"Audit","actor_name":"tester","updated_at":"2026-12-26T09:19:35.762447Z"}','2026-12-26T09:19:35.762447Z');
CREATE TABLE tokens (
    org              TEXT NOT NULL,
    name             TEXT NOT NULL,
    secret_hash      TEXT NOT NULL UNIQUE,
    actor            TEXT NOT NULL,
    permissions      TEXT NOT NULL,
    created_at       TEXT NOT NULL, scope TEXT, registry_gate TEXT NOT NULL DEFAULT 'protect', expires_at TEXT, last_used_at TEXT, overlap_until TEXT, previous_hash TEXT,
    PRIMARY KEY (org, name)
);
INSERT INTO tokens VALUES('default','scoped','ba35ffccc1bfe586d5c861be3bb958c5eaa31e908bb38b514cf48d71ea541de1','aa43669d-fc72-423a-a94d-893d492f0dea','["deployment_write"]','2026-12-26T09:19:35.723728Z','{"name":"shop","project_uuid":"01a2b1a5-f633-718c-84f2-a74a9afcfaaf"}','enforce','2027-03-26T09:19:35.744614Z',NULL,'2026-12-26T10:19:35.744628Z','3366b528bfccf428823b24a59f46bc83901bf11373f0e497a7be0ba0ab0fa192');
INSERT INTO tokens VALUES('default','reader','1fcca2680e5724e73534363cdb4fcdc413646ef6d6b078308e7156886367e10c','bcea9eca-4497-4d56-90f6-a80d04918d4a','["module.read"]','2026-12-26T09:19:36.711911Z',NULL,'protect',NULL,NULL,NULL,NULL);
CREATE TABLE projects (
    org              TEXT NOT NULL,
    id               TEXT NOT NULL,
    record           TEXT NOT NULL,
    PRIMARY KEY (org, id)
);
INSERT INTO projects VALUES('default','shop','{"id":"shop","uuid":"01a2b1a5-f633-718c-84f2-a74a9afcfaaf","display_name":"Web shop","status":"active","created_at":"2026-12-26T09:19:33.427567Z","updated_at":"2026-12-26T09:19:33.427567Z"}');
CREATE TABLE environment_types (
    org              TEXT NOT NULL,
    id               TEXT NOT NULL,
    record           TEXT NOT NULL,
    PRIMARY KEY (org, id)
);
INSERT INTO environment_types VALUES('default','production','{"id":"production","uuid":"01a2b1a5-f63e-716d-bba5-dff4a40d699b","display_name":"production","is_production":true,"created_at":"2026-12-26T09:19:33.438488Z"}');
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
INSERT INTO environments VALUES('01a2b1a5-f653-74b2-b645-8649193c93a1','default','shop','europe','production','{"id":"europe","uuid":"01a2b1a5-f653-74b2-b645-8649193c93a1","project_id":"shop","project_uuid":"01a2b1a5-f633-718c-84f2-a74a9afcfaaf","env_type_id":"production","display_name":"europe","labels":{},"status":"active","created_at":"2026-12-26T09:19:33.459323Z","updated_at":"2026-12-26T09:19:33.459323Z"}',NULL,'01a2b1a5-f69c-7754-a6bd-e1a41cc78368','2026-12-26T09:19:33.531623Z');
INSERT INTO environments VALUES('01a2b1a5-ff07-7405-879b-a3775df1cabd','default','shop','asia','production','{"id":"asia","uuid":"01a2b1a5-ff07-7405-879b-a3775df1cabd","project_id":"shop","project_uuid":"01a2b1a5-f633-718c-84f2-a74a9afcfaaf","env_type_id":"production","display_name":"asia","labels":{},"status":"active","created_at":"2026-12-26T09:19:35.686311Z","updated_at":"2026-12-26T09:19:35.686311Z"}',NULL,NULL,NULL);
CREATE TABLE deployments (
    sequence         INTEGER PRIMARY KEY,
    id               TEXT NOT NULL UNIQUE,
    environment_uuid TEXT NOT NULL REFERENCES environments (uuid),
    record           TEXT NOT NULL
);
INSERT INTO deployments VALUES(1,'01a2b1a5-f69c-7754-a6bd-e1a41cc78368','01a2b1a5-f653-74b2-b645-8649193c93a1','{"id":"01a2b1a5-f69c-7754-a6bd-e1a41cc78368","project_id":"shop","environment_id":"europe","environment_uuid":"01a2b1a5-f653-74b2-b645-8649193c93a1","status":"succeeded","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","created_at":"2026-12-26T09:19:33.531623Z","modules":[{"module_id":"network","semantic_version":"1.0.0","module_uuid":"01a2b1a5-f656-745b-b55a-47735c0478ce","version_uuid":"01a2b1a5-f66a-7086-bdde-4a21e026c655"}]}');
INSERT INTO deployments VALUES(2,'01a2b1a5-ff19-7550-9c0b-9856d9630704','01a2b1a5-ff07-7405-879b-a3775df1cabd','{"id":"01a2b1a5-ff19-7550-9c0b-9856d9630704","project_id":"shop","environment_id":"asia","environment_uuid":"01a2b1a5-ff07-7405-879b-a3775df1cabd","status":"failed","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","created_at":"2026-12-26T09:19:35.704726Z","modules":[]}');
CREATE TABLE deployed_versions (
    deployment_id    TEXT NOT NULL REFERENCES deployments (id),
    module_uuid      TEXT NOT NULL,
    version_uuid     TEXT NOT NULL REFERENCES versions (uuid), deployment_sequence BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (deployment_id, module_uuid, version_uuid)
);
INSERT INTO deployed_versions VALUES('01a2b1a5-f69c-7754-a6bd-e1a41cc78368','01a2b1a5-f656-745b-b55a-47735c0478ce','01a2b1a5-f66a-7086-bdde-4a21e026c655',1);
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
INSERT INTO pins VALUES(1,'01a2b1a5-fbb3-7530-8643-10a1b3dc47fc','default','01a2b1a5-f653-74b2-b645-8649193c93a1','01a2b1a5-f656-745b-b55a-47735c0478ce','01a2b1a5-f66a-7086-bdde-4a21e026c655','active','{"id":"01a2b1a5-fbb3-7530-8643-10a1b3dc47fc","org_id":"default","project_uuid":"01a2b1a5-f633-718c-84f2-a74a9afcfaaf","project_id":"shop","environment_uuid":"01a2b1a5-f653-74b2-b645-8649193c93a1","environment_id":"europe","module_uuid":"01a2b1a5-f656-745b-b55a-47735c0478ce","version_uuid":"01a2b1a5-f66a-7086-bdde-4a21e026c655","status":"active","resource_version":1,"activation_event_id":"01a2b1a5-fbb3-7530-8643-10a2ede9794b","created_by":"617bacd3-03e7-58ba-9447-05b47802e801","created_at":"2026-12-26T09:19:34.834593Z","updated_at":"2026-12-26T09:19:34.834593Z"}');
CREATE TABLE pin_events (
    sequence         INTEGER PRIMARY KEY,
    pin_id           TEXT NOT NULL REFERENCES pins (id),
    revision         BIGINT NOT NULL,
    record           TEXT NOT NULL,
    UNIQUE (pin_id, revision)
);
INSERT INTO pin_events VALUES(1,'01a2b1a5-fbb3-7530-8643-10a1b3dc47fc',1,'{"sequence":0,"id":"01a2b1a5-fbb3-7530-8643-10a2ede9794b","pin_id":"01a2b1a5-fbb3-7530-8643-10a1b3dc47fc","revision":0,"event_type":"created","to_status":"active","activation_event_id":"01a2b1a5-fbb3-7530-8643-10a2ede9794b","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","actor_type":"user","reason":"Change freeze until January","created_at":"2026-12-26T09:19:34.834593Z"}');
INSERT INTO pin_events VALUES(2,'01a2b1a5-fbb3-7530-8643-10a1b3dc47fc',2,'{"sequence":0,"id":"01a2b1a5-fbe4-7492-9c2a-b14227dfe7d5","pin_id":"01a2b1a5-fbb3-7530-8643-10a1b3dc47fc","revision":0,"event_type":"note_added","from_status":"active","to_status":"active","activation_event_id":"01a2b1a5-fbb3-7530-8643-10a2ede9794b","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","actor_type":"user","note":"The freeze now lasts until February","created_at":"2026-12-26T09:19:34.883611Z"}');
CREATE TABLE support_lines (
    module_uuid      TEXT NOT NULL REFERENCES modules (uuid),
    line             TEXT NOT NULL,
    last_day         TEXT,
    -- Kept up with each change of status, so that resolution does not read the whole line.
    head             TEXT,
    reason           TEXT NOT NULL,
    actor_name       TEXT NOT NULL,
    updated_at       TEXT NOT NULL,
    PRIMARY KEY (module_uuid, line)
);
INSERT INTO support_lines VALUES('01a2b1a5-f656-745b-b55a-47735c0478ce','1.0','2099-03-31','1.0.0','Payments moves after its audit','tester','2026-12-26T09:19:34.84866Z');
INSERT INTO support_lines VALUES('01a2b1a5-fe3a-7395-a6f8-0eef53e58cd9','1.0',NULL,'1.0.1','Audit','tester','2026-12-26T09:19:35.762447Z');
CREATE TABLE version_sources (
    org              TEXT NOT NULL,
    -- `module_source` without its query, or as much of it as an index can hold.
    address          TEXT NOT NULL,
    version_uuid     TEXT NOT NULL PRIMARY KEY REFERENCES versions (uuid)
);
INSERT INTO version_sources VALUES('default','git::https://example.com/modules.git//network','01a2b1a5-f66a-7086-bdde-4a21e026c655');
INSERT INTO version_sources VALUES('default','git::https://example.com/modules.git//network','01a2b1a5-fb9b-77a1-908d-147a49abb87c');
INSERT INTO version_sources VALUES('default','terraform-aws-modules/vpc/aws','01a2b1a5-fba7-766d-b114-b3b353c5e600');
INSERT INTO version_sources VALUES('default','terraform-aws-modules/vpc/aws','01a2b1a5-fba7-766d-b114-b3b8cadacbd2');
INSERT INTO version_sources VALUES('default','terraform-aws-modules/vpc/aws','01a2b1a5-fba8-7068-a30a-2a6c76890266');
INSERT INTO version_sources VALUES('default','inline','01a2b1a5-fba9-71a1-a4f8-09e995b9490b');
INSERT INTO version_sources VALUES('default','git::https://example.com/modules.git//network','01a2b1a5-fbcb-75f3-9319-cd8d64fbfd16');
INSERT INTO version_sources VALUES('default','inline','01a2b1a5-fe68-75df-8ec5-0b2157acb3df');
INSERT INTO version_sources VALUES('default','inline','01a2b1a5-fe92-7051-b6d0-775365c50592');
CREATE TABLE unknown_modules (
    deployment_id    TEXT NOT NULL REFERENCES deployments (id),
    module_uuid      TEXT NOT NULL,
    PRIMARY KEY (deployment_id, module_uuid)
);
CREATE TABLE signing_keys (
    purpose          TEXT NOT NULL PRIMARY KEY,
    secret           TEXT NOT NULL
);
CREATE TABLE feed (
    sequence         INTEGER PRIMARY KEY,
    org              TEXT NOT NULL,
    topic            TEXT NOT NULL,
    module_id        TEXT,
    project_uuid     TEXT,
    environment_uuid TEXT,
    -- The latest time of this event and all before it, whatever each writer's clock said.
    reached_at       BIGINT NOT NULL,
    record           TEXT NOT NULL
);
INSERT INTO feed VALUES(1,'default','module','network',NULL,NULL,1798276773461423,'{"id":"01a2b1a5-f656-745b-b55a-47744895df00","type":"module.created","org_id":"default","created_at":"2026-12-26T09:19:33.461423Z","actor_name":"tester","module_id":"network"}');
INSERT INTO feed VALUES(2,'default','version','network',NULL,NULL,1798276773482096,'{"id":"01a2b1a5-f66b-7429-8664-c3cad6c1272c","type":"version.published","org_id":"default","created_at":"2026-12-26T09:19:33.482096Z","actor_name":"tester","module_id":"network","semantic_version":"1.0.0"}');
INSERT INTO feed VALUES(3,'default','version','network',NULL,NULL,1798276773482096,'{"id":"01a2b1a5-f66b-7429-8664-c3cb2f951742","type":"version.promoted","org_id":"default","created_at":"2026-12-26T09:19:33.482096Z","actor_name":"tester","reason":"First release","module_id":"network","semantic_version":"1.0.0"}');
INSERT INTO feed VALUES(4,'default','deployment',NULL,'01a2b1a5-f633-718c-84f2-a74a9afcfaaf','01a2b1a5-f653-74b2-b645-8649193c93a1',1798276773531623,'{"id":"01a2b1a5-f69d-70f0-bbd7-84081ff7d32e","type":"deployment.succeeded","org_id":"default","created_at":"2026-12-26T09:19:33.531623Z","actor_name":"tester","environment":"shop/europe","modules":["network@1.0.0"]}');
INSERT INTO feed VALUES(5,'default','version','network',NULL,NULL,1798276774806723,'{"id":"01a2b1a5-fb9c-764d-94ab-106bc4ded524","type":"version.published","org_id":"default","created_at":"2026-12-26T09:19:34.806723Z","actor_name":"tester","module_id":"network","semantic_version":"1.1.0-rc.1"}');
INSERT INTO feed VALUES(6,'default','module','vpc',NULL,NULL,1798276774820031,'{"id":"01a2b1a5-fba4-7696-bbb3-8f5fa9c52143","type":"module.created","org_id":"default","created_at":"2026-12-26T09:19:34.820031Z","actor_name":"tester","module_id":"vpc"}');
INSERT INTO feed VALUES(7,'default','version','vpc',NULL,NULL,1798276774820031,'{"id":"01a2b1a5-fba7-766d-b114-b3b5880a37c4","type":"version.published","org_id":"default","created_at":"2026-12-26T09:19:34.820031Z","actor_name":"tester","module_id":"vpc","semantic_version":"1.0.1"}');
INSERT INTO feed VALUES(8,'default','version','vpc',NULL,NULL,1798276774820031,'{"id":"01a2b1a5-fba7-766d-b114-b3b623e841ff","type":"version.defective","org_id":"default","created_at":"2026-12-26T09:19:34.820031Z","actor_name":"tester","reason":"Opens port 22","module_id":"vpc","semantic_version":"1.0.1","affected_environments":[],"unknown_environments":0}');
INSERT INTO feed VALUES(9,'default','version','vpc',NULL,NULL,1798276774820031,'{"id":"01a2b1a5-fba8-7068-a30a-2a690fead5ad","type":"version.published","org_id":"default","created_at":"2026-12-26T09:19:34.820031Z","actor_name":"tester","module_id":"vpc","semantic_version":"1.0.0"}');
INSERT INTO feed VALUES(10,'default','version','vpc',NULL,NULL,1798276774820031,'{"id":"01a2b1a5-fba8-7068-a30a-2a6a906ec739","type":"version.promoted","org_id":"default","created_at":"2026-12-26T09:19:34.820031Z","actor_name":"tester","reason":"CHG-1042","module_id":"vpc","semantic_version":"1.0.0"}');
INSERT INTO feed VALUES(11,'default','version','vpc',NULL,NULL,1798276774820031,'{"id":"01a2b1a5-fba9-71a1-a4f8-09e4fe28d250","type":"version.published","org_id":"default","created_at":"2026-12-26T09:19:34.820031Z","actor_name":"tester","module_id":"vpc","semantic_version":"1.1.0"}');
INSERT INTO feed VALUES(12,'default','version','vpc',NULL,NULL,1798276774820031,'{"id":"01a2b1a5-fba9-71a1-a4f8-09e51fe3ee82","type":"version.deprecated","org_id":"default","created_at":"2026-12-26T09:19:34.820031Z","actor_name":"tester","reason":"CHG-1042","module_id":"vpc","semantic_version":"1.0.0"}');
INSERT INTO feed VALUES(13,'default','version','vpc',NULL,NULL,1798276774820031,'{"id":"01a2b1a5-fba9-71a1-a4f8-09e782dfe877","type":"version.promoted","org_id":"default","created_at":"2026-12-26T09:19:34.820031Z","actor_name":"tester","reason":"CHG-1042","module_id":"vpc","semantic_version":"1.1.0"}');
INSERT INTO feed VALUES(14,'default','version','vpc',NULL,NULL,1798276774820031,'{"id":"01a2b1a5-fbaa-741c-a877-27ab260fe54c","type":"version.published","org_id":"default","created_at":"2026-12-26T09:19:34.820031Z","actor_name":"tester","module_id":"vpc","semantic_version":"1.2.0-rc.1"}');
INSERT INTO feed VALUES(15,'default','pin','network','01a2b1a5-f633-718c-84f2-a74a9afcfaaf','01a2b1a5-f653-74b2-b645-8649193c93a1',1798276774834593,'{"id":"01a2b1a5-fbb3-7530-8643-10a3e868e98a","type":"pin.created","org_id":"default","created_at":"2026-12-26T09:19:34.834593Z","actor_name":"tester","reason":"Change freeze until January","module_id":"network","semantic_version":"1.0.0","environment":"shop/europe"}');
INSERT INTO feed VALUES(16,'default','support','network',NULL,NULL,1798276774848660,'{"id":"01a2b1a5-fbc0-732c-89ed-af2ef4ecea70","type":"support.started","org_id":"default","created_at":"2026-12-26T09:19:34.84866Z","actor_name":"tester","reason":"Payments moves after its audit","module_id":"network","line":"1.0","until":"2099-03-31"}');
INSERT INTO feed VALUES(17,'default','version','network',NULL,NULL,1798276774858322,'{"id":"01a2b1a5-fbcb-75f3-9319-cd8b45f091b7","type":"version.deprecated","org_id":"default","created_at":"2026-12-26T09:19:34.858322Z","actor_name":"tester","reason":"The candidate ran in staging for a week","module_id":"network","semantic_version":"1.1.0-rc.1"}');
INSERT INTO feed VALUES(18,'default','version','network',NULL,NULL,1798276774858322,'{"id":"01a2b1a5-fbcb-75f3-9319-cd8fd9b4993f","type":"version.published","org_id":"default","created_at":"2026-12-26T09:19:34.858322Z","actor_name":"tester","module_id":"network","semantic_version":"1.1.0"}');
INSERT INTO feed VALUES(19,'default','pin','network','01a2b1a5-f633-718c-84f2-a74a9afcfaaf','01a2b1a5-f653-74b2-b645-8649193c93a1',1798276774883611,'{"id":"01a2b1a5-fbe4-7492-9c2a-b14322561c4a","type":"pin.noted","org_id":"default","created_at":"2026-12-26T09:19:34.883611Z","actor_name":"tester","reason":"The freeze now lasts until February","module_id":"network","semantic_version":"1.0.0","environment":"shop/europe"}');
INSERT INTO feed VALUES(20,'default','version','network',NULL,NULL,1798276774902199,'{"id":"01a2b1a5-fbf6-737e-b5ee-214c2ab98c4c","type":"version.deprecated","org_id":"default","created_at":"2026-12-26T09:19:34.902199Z","actor_name":"tester","reason":"Approved for all environments","module_id":"network","semantic_version":"1.0.0"}');
INSERT INTO feed VALUES(21,'default','version','network',NULL,NULL,1798276774902199,'{"id":"01a2b1a5-fbf7-72f7-85a8-2f1e525fa943","type":"version.promoted","org_id":"default","created_at":"2026-12-26T09:19:34.902199Z","actor_name":"tester","reason":"Approved for all environments","module_id":"network","semantic_version":"1.1.0"}');
INSERT INTO feed VALUES(22,'default','module','bucket',NULL,NULL,1798276775482214,'{"id":"01a2b1a5-fe3a-7395-a6f8-0ef0c179dab0","type":"module.created","org_id":"default","created_at":"2026-12-26T09:19:35.482214Z","actor_name":"tester","module_id":"bucket"}');
INSERT INTO feed VALUES(23,'default','module','retired',NULL,NULL,1798276775507808,'{"id":"01a2b1a5-fe54-71e5-9797-9824777b67e2","type":"module.created","org_id":"default","created_at":"2026-12-26T09:19:35.507808Z","actor_name":"tester","module_id":"retired"}');
INSERT INTO feed VALUES(24,'default','version','bucket',NULL,NULL,1798276775527306,'{"id":"01a2b1a5-fe68-75df-8ec5-0b2387c9d353","type":"version.published","org_id":"default","created_at":"2026-12-26T09:19:35.527306Z","actor_name":"tester","module_id":"bucket","semantic_version":"1.0.0+build"}');
INSERT INTO feed VALUES(25,'default','version','bucket',NULL,NULL,1798276775547377,'{"id":"01a2b1a5-fe7c-71eb-bf59-ece13a79687a","type":"version.promoted","org_id":"default","created_at":"2026-12-26T09:19:35.547377Z","actor_name":"tester","reason":"Ready","module_id":"bucket","semantic_version":"1.0.0+build"}');
INSERT INTO feed VALUES(26,'default','version','bucket',NULL,NULL,1798276775569055,'{"id":"01a2b1a5-fe92-7051-b6d0-775536508b90","type":"version.published","org_id":"default","created_at":"2026-12-26T09:19:35.569055Z","actor_name":"tester","module_id":"bucket","semantic_version":"1.0.1"}');
INSERT INTO feed VALUES(27,'default','version','bucket',NULL,NULL,1798276775589560,'{"id":"01a2b1a5-fea7-7610-bdb9-99a61560d352","type":"version.deprecated","org_id":"default","created_at":"2026-12-26T09:19:35.58956Z","actor_name":"tester","reason":"Ready","module_id":"bucket","semantic_version":"1.0.0+build"}');
INSERT INTO feed VALUES(28,'default','version','bucket',NULL,NULL,1798276775589560,'{"id":"01a2b1a5-fea7-7610-bdb9-99a8109fa6ee","type":"version.promoted","org_id":"default","created_at":"2026-12-26T09:19:35.58956Z","actor_name":"tester","reason":"Ready","module_id":"bucket","semantic_version":"1.0.1"}');
INSERT INTO feed VALUES(29,'default','version','bucket',NULL,NULL,1798276775609671,'{"id":"01a2b1a5-feba-7012-a0e6-577a9ca84fd6","type":"version.defective","org_id":"default","created_at":"2026-12-26T09:19:35.609671Z","actor_name":"tester","reason":"Leaks","module_id":"bucket","semantic_version":"1.0.0+build","affected_environments":[],"unknown_environments":0}');
INSERT INTO feed VALUES(30,'default','module','retired',NULL,NULL,1798276775629738,'{"id":"01a2b1a5-fece-7643-b100-f6e79afd9ffd","type":"module.archived","org_id":"default","created_at":"2026-12-26T09:19:35.629738Z","actor_name":"tester","reason":"Unused","module_id":"retired"}');
INSERT INTO feed VALUES(31,'default','deployment',NULL,'01a2b1a5-f633-718c-84f2-a74a9afcfaaf','01a2b1a5-ff07-7405-879b-a3775df1cabd',1798276775704726,'{"id":"01a2b1a5-ff19-7550-9c0b-9857b87b5eba","type":"deployment.failed","org_id":"default","created_at":"2026-12-26T09:19:35.704726Z","actor_name":"tester","environment":"shop/asia"}');
INSERT INTO feed VALUES(32,'default','token',NULL,NULL,NULL,1798276775724655,'{"id":"01a2b1a5-ff2c-7253-994e-473358db90d6","type":"token.created","org_id":"default","created_at":"2026-12-26T09:19:35.724655Z","actor_name":"tester","token_name":"scoped"}');
INSERT INTO feed VALUES(33,'default','token',NULL,NULL,NULL,1798276775744630,'{"id":"01a2b1a5-ff40-71dd-94a7-68a43a43a678","type":"token.rotated","org_id":"default","created_at":"2026-12-26T09:19:35.74463Z","actor_name":"tester","until":"2027-03-26T09:19:35.744614Z","token_name":"scoped"}');
INSERT INTO feed VALUES(34,'default','support','bucket',NULL,NULL,1798276775762447,'{"id":"01a2b1a5-ff53-71bc-8f68-2e61fe871b5d","type":"support.started","org_id":"default","created_at":"2026-12-26T09:19:35.762447Z","actor_name":"tester","reason":"Audit","module_id":"bucket","line":"1.0"}');
INSERT INTO feed VALUES(35,'default','token',NULL,NULL,NULL,1798276776712911,'{"id":"01a2b1a6-0308-7352-9ed5-20ae6129fb51","type":"token.created","org_id":"default","created_at":"2026-12-26T09:19:36.712911Z","actor_name":"tester","token_name":"reader"}');
CREATE TABLE webhooks (
    org              TEXT NOT NULL,
    name             TEXT NOT NULL,
    url              TEXT NOT NULL,
    secret           TEXT NOT NULL,
    format           TEXT NOT NULL,
    events           TEXT NOT NULL,
    created_at       TEXT NOT NULL,
    delivered        BIGINT NOT NULL,
    last_delivery_at TEXT,
    failures         BIGINT NOT NULL,
    last_failure     TEXT,
    last_failure_at  TEXT,
    -- No server but `holder` posts before this time: it is at work, or the endpoint has failed.
    busy_until       BIGINT NOT NULL DEFAULT 0,
    holder           TEXT,
    PRIMARY KEY (org, name)
);
INSERT INTO webhooks VALUES('default','never','http://127.0.0.1:9/hook','whsec_ZTFjMzExN2VlMzJiZWZlNTljYjVlYTJkNmE4M2E3YjI4ODUxNDFlYmNmNWY4MjZiMDE4NzU3ZDhjZWJiYmFlNQ==','json','["token.deleted"]','2026-12-26T09:19:35.780518Z',34,NULL,0,NULL,NULL,0,NULL);
CREATE TABLE sessions (
    secret_hash      TEXT NOT NULL PRIMARY KEY,
    token_hash       TEXT NOT NULL,
    ends_at          BIGINT NOT NULL
);
CREATE TABLE drafts (
    form_key         TEXT NOT NULL PRIMARY KEY,
    fields           TEXT NOT NULL,
    ends_at          BIGINT NOT NULL
);
CREATE TABLE octl_compatibility (
    schema_version BIGINT NOT NULL PRIMARY KEY,
    oldest_schema  BIGINT NOT NULL,
    oldest_release TEXT NOT NULL
);
INSERT INTO octl_compatibility VALUES(7,7,'0.2.0');
CREATE INDEX modules_by_type ON modules (org, resource_type);
CREATE INDEX catalogue_events_by_subject ON catalogue_events (org, subject);
CREATE UNIQUE INDEX one_proposed_and_one_default ON versions (module_uuid, status)
    WHERE status IN ('proposed', 'default');
CREATE INDEX versions_by_status ON versions (module_uuid, status, sequence);
CREATE INDEX version_events_by_module ON version_events (module_uuid, sequence);
CREATE UNIQUE INDEX live_environments ON environments (org, project_id, id)
    WHERE deleted_at IS NULL;
CREATE INDEX deployments_by_environment ON deployments (environment_uuid, sequence);
CREATE UNIQUE INDEX one_live_pin ON pins (environment_uuid, module_uuid) WHERE status != 'removed';
CREATE INDEX pins_by_environment ON pins (environment_uuid);
CREATE INDEX pins_by_module ON pins (module_uuid, version_uuid);
CREATE INDEX restores ON version_events (module_uuid, sequence)
    WHERE from_status = 'deprecated' AND to_status = 'default';
CREATE INDEX versions_by_module ON versions (module_uuid, sequence);
CREATE INDEX version_sources_by_address ON version_sources (org, address);
CREATE INDEX deployed_versions_by_version ON deployed_versions (version_uuid, deployment_sequence);
CREATE INDEX feed_in_order ON feed (org, sequence);
CREATE INDEX feed_by_time ON feed (org, reached_at, sequence);
CREATE INDEX feed_by_module ON feed (org, module_id, sequence) WHERE module_id IS NOT NULL;
CREATE INDEX feed_by_project ON feed (project_uuid, sequence) WHERE project_uuid IS NOT NULL;
CREATE INDEX tokens_by_previous_hash ON tokens (previous_hash);
COMMIT;
