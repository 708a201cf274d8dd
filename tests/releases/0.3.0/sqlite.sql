PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE octl_store (uuid TEXT NOT NULL, schema_version BIGINT NOT NULL);
INSERT INTO octl_store VALUES('0974fa25-dbb9-4d63-9e24-0e8d0bee2a64',13);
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
INSERT INTO resource_types VALUES('default','network','{"id":"network","description":"A private network","output_schema":{},"module_contract":{"properties":{"module_params":{"required":["cidr"]}},"type":"object"},"is_developer_accessible":true}','active',1,'2026-12-30T09:02:09.728826Z','{}');
INSERT INTO resource_types VALUES('default','terraform-module','{"id":"terraform-module","output_schema":{},"is_developer_accessible":true}','active',1,'2026-12-30T09:02:10.16386Z','{}');
INSERT INTO resource_types VALUES('default','any','{"id":"any","output_schema":{},"is_developer_accessible":true}','active',1,'2026-12-30T09:02:10.659809Z','{}');
CREATE TABLE module_providers (
    org              TEXT NOT NULL,
    name             TEXT NOT NULL,
    settings         TEXT NOT NULL,
    created_at       TEXT NOT NULL,
    PRIMARY KEY (org, name)
);
INSERT INTO module_providers VALUES('default','aws.europe','{"source":"hashicorp/aws","version_constraint":"~> 6.0","configuration":{"region":"eu-west-1"}}','2026-12-30T09:02:10.13568Z');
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
    archival         TEXT NOT NULL, predecessor TEXT, incidents TEXT NOT NULL DEFAULT '[]',
    UNIQUE (org, slug),
    FOREIGN KEY (org, resource_type) REFERENCES resource_types (org, id)
);
INSERT INTO modules VALUES('01a2c62f-794e-7515-8a19-0534c7fccac2','default','network','network','{"display_name":"Network","description":"","tags":{"team":"platform"}}','active',3,'01a2c62f-7b0f-71ae-b433-a037bd763711','01a2c62f-795f-76dd-a87b-460b9cd3cee9','01a2c62f-7b0f-71ae-b433-a037bd763711',2,'2026-12-30T09:02:09.742128Z','{}','01a2c62f-795f-76dd-a87b-460b9cd3cee9','[]');
INSERT INTO modules VALUES('01a2c62f-7af4-702b-ac90-69c058f3bde0','default','vpc','terraform-module','{"display_name":"vpc","description":"","tags":{}}','active',3,'01a2c62f-7af9-76d4-bf4f-7e0c57ea7579','01a2c62f-7af8-7113-a5aa-518cfefa4f38','01a2c62f-7af9-76d4-bf4f-7e0c57ea7579',2,'2026-12-30T09:02:10.16386Z','{}','01a2c62f-7af8-7113-a5aa-518cfefa4f38','[]');
INSERT INTO modules VALUES('01a2c62f-7d05-7541-bba3-65651ffd4a03','default','bucket','any','{"display_name":"bucket","description":"","tags":{"für":"alle"}}','active',3,'01a2c62f-7d8f-70df-a802-d4059e0af2a9','01a2c62f-7d49-7045-bc05-d717df05f846','01a2c62f-7d8f-70df-a802-d4059e0af2a9',2,'2026-12-30T09:02:10.693021Z','{}','01a2c62f-7d49-7045-bc05-d717df05f846','[]');
INSERT INTO modules VALUES('01a2c62f-7d26-77b5-8fc0-d21d6905b68c','default','retired','any','{"display_name":"retired","description":"","tags":{"für":"alle"}}','archived',2,NULL,NULL,NULL,0,'2026-12-30T09:02:10.725714Z','{"archived_at":"2026-12-30T09:02:10.936376Z","archived_by":"617bacd3-03e7-58ba-9447-05b47802e801","archive_reason":"Unused"}',NULL,'[]');
INSERT INTO modules VALUES('01a2c62f-7f67-7715-b4a4-28a102f424a1','default','files','terraform-module','{"display_name":"files","description":"","tags":{}}','active',4,'01a2c62f-7f6b-73ed-8e12-ec4c16fcdf51','01a2c62f-7fbe-7170-9379-7a1fff997ce8','01a2c62f-7f6b-73ed-8e12-ec4c16fcdf51',2,'2026-12-30T09:02:11.30315Z','{}','01a2c62f-7fbe-7170-9379-7a1fff997ce8','[{"semantic_version":"1.1.0","at":"2026-12-30T09:02:11.429458Z"}]');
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
INSERT INTO catalogue_events VALUES(1,'default','module 01a2c62f-7d26-77b5-8fc0-d21d6905b68c','module.archived','617bacd3-03e7-58ba-9447-05b47802e801','tester','Unused','2026-12-30T09:02:10.936376Z');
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
    created_at       TEXT NOT NULL, deprecation_cause TEXT CHECK (deprecation_cause IN
    ('superseded', 'history', 'rolled_back', 'withdrawn', 'never_promoted')), source_tag TEXT, package_id TEXT, sort_key TEXT COLLATE BINARY NOT NULL DEFAULT '',
    UNIQUE (module_uuid, number)
);
INSERT INTO versions VALUES(1,'01a2c62f-795f-76dd-a87b-460b9cd3cee9','01a2c62f-794e-7515-8a19-0534c7fccac2','1.0.0','v1','deprecated',3,'','4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-30T09:02:09.75874Z','superseded',NULL,NULL,'001100100010~ ');
INSERT INTO versions VALUES(2,'01a2c62f-7ae6-7368-9fc7-005a6369b7d5','01a2c62f-794e-7515-8a19-0534c7fccac2','1.1.0-rc.1','managed','deprecated',2,'','4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-30T09:02:10.148522Z','never_promoted',NULL,NULL,'0011001100101rc!00011 ');
INSERT INTO versions VALUES(3,'01a2c62f-7af6-7104-a29c-bdd4e0a74ada','01a2c62f-7af4-702b-ac90-69c058f3bde0','1.0.1','managed','defective',2,'','6.0.1','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-30T09:02:10.16386Z',NULL,NULL,NULL,'001100100011~ ');
INSERT INTO versions VALUES(4,'01a2c62f-7af8-7113-a5aa-518cfefa4f38','01a2c62f-7af4-702b-ac90-69c058f3bde0','1.0.0','v1','deprecated',3,'','6.0.0','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-30T09:02:10.16386Z','superseded',NULL,NULL,'001100100010~ ');
INSERT INTO versions VALUES(5,'01a2c62f-7af9-76d4-bf4f-7e0c57ea7579','01a2c62f-7af4-702b-ac90-69c058f3bde0','1.1.0','managed','default',2,'','6.1.0','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-30T09:02:10.16386Z',NULL,NULL,NULL,'001100110010~ ');
INSERT INTO versions VALUES(6,'01a2c62f-7afa-710c-99d2-4f874e9b48f6','01a2c62f-7af4-702b-ac90-69c058f3bde0','1.2.0-rc.1','managed','proposed',1,'','','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-30T09:02:10.16386Z',NULL,NULL,NULL,'0011001200101rc!00011 ');
INSERT INTO versions VALUES(7,'01a2c62f-7b0f-71ae-b433-a037bd763711','01a2c62f-794e-7515-8a19-0534c7fccac2','1.1.0','managed','default',2,'','4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10','Turns on flow logs.','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-30T09:02:10.189805Z',NULL,NULL,NULL,'001100110010~ ');
INSERT INTO versions VALUES(8,'01a2c62f-7d49-7045-bc05-d717df05f846','01a2c62f-7d05-7541-bba3-65651ffd4a03','1.0.0+build','v1','defective',4,'','','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-30T09:02:10.759661Z',NULL,NULL,NULL,'001100100010~ build');
INSERT INTO versions VALUES(9,'01a2c62f-7d8f-70df-a802-d4059e0af2a9','01a2c62f-7d05-7541-bba3-65651ffd4a03','1.0.1','managed','default',2,'','','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-30T09:02:10.829734Z',NULL,NULL,NULL,'001100100011~ ');
INSERT INTO versions VALUES(10,'01a2c62f-7f6b-73ed-8e12-ec4c16fcdf51','01a2c62f-7f67-7715-b4a4-28a102f424a1','1.0.0','v1','default',4,'sha256:bb70ed17608701e927513ae87de30ab008eef64da788d359de86f0a3770d4e11','7c40a9a137a43939e3764f9b68a01f5647e37ae6','- 1.0.0','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-30T09:02:11.306157Z',NULL,'{"name":"v1.0.0","committed_at":"2026-12-30T09:02:11Z"}','290b0b07cf490c46fe34687ad27b6fdeb079c1bc9536f03499e97a4a85c5157d','001100100010~ ');
INSERT INTO versions VALUES(11,'01a2c62f-7fbe-7170-9379-7a1fff997ce8','01a2c62f-7f67-7715-b4a4-28a102f424a1','1.1.0','managed','deprecated',3,'sha256:a4e24d34c08f34227f8fd0f4814e6d852c7029d532fad1f81188d32958f8b55e','3bb53f9f78da82ed13de2083b13d9f9c99a649a9','- 1.1.0','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-30T09:02:11.389088Z','rolled_back','{"name":"v1.1.0","committed_at":"2026-12-30T09:02:11Z"}','9d34c02e7533ac00caa60cc3856d3994909aac47aa4674798f4cf1f8b00090c7','001100110010~ ');
CREATE TABLE version_contents (
    version_uuid     TEXT NOT NULL PRIMARY KEY REFERENCES versions (uuid),
    content          TEXT NOT NULL
);
INSERT INTO version_contents VALUES('01a2c62f-795f-76dd-a87b-460b9cd3cee9','{"module_source":"git::https://example.com/modules.git//network?ref=4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","module_inputs":{},"module_params":{"cidr":{"type":"string"}},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2c62f-7ae6-7368-9fc7-005a6369b7d5','{"module_source":"git::https://example.com/modules.git//network?ref=4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","module_inputs":{"flow_logs":true},"module_params":{"cidr":{"type":"string"}},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2c62f-7af6-7104-a29c-bdd4e0a74ada','{"module_source":"terraform-aws-modules/vpc/aws","module_inputs":{},"module_params":{},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2c62f-7af8-7113-a5aa-518cfefa4f38','{"module_source":"terraform-aws-modules/vpc/aws","module_inputs":{},"module_params":{},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2c62f-7af9-76d4-bf4f-7e0c57ea7579','{"module_source":"terraform-aws-modules/vpc/aws","module_inputs":{},"module_params":{},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2c62f-7afa-710c-99d2-4f874e9b48f6','{"module_source":"inline","module_source_code":"output \"id\" { value = \"vpc\" }","module_inputs":{},"module_params":{},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2c62f-7b0f-71ae-b433-a037bd763711','{"module_source":"git::https://example.com/modules.git//network?ref=4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","module_inputs":{"flow_logs":true},"module_params":{"cidr":{"type":"string"}},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2c62f-7d49-7045-bc05-d717df05f846','{"module_source":"inline","module_source_code":"# é $${x} \\ ''\n","module_inputs":{"big":18446744073709551615,"half":0.5},"module_params":{},"provider_mapping":{},"dependencies":{"a":{"type":"any"}},"coprovisioned":[{"type":"any"}],"output_schema":{}}');
INSERT INTO version_contents VALUES('01a2c62f-7d8f-70df-a802-d4059e0af2a9','{"module_source":"inline","module_source_code":"# é $${x} \\ ''\n","module_inputs":{"big":18446744073709551615,"half":0.5},"module_params":{},"provider_mapping":{},"dependencies":{"a":{"type":"any"}},"coprovisioned":[{"type":"any"}],"output_schema":{}}');
INSERT INTO version_contents VALUES('01a2c62f-7f6b-73ed-8e12-ec4c16fcdf51','{"module_source":"git::https://example.com/files.git?ref=7c40a9a137a43939e3764f9b68a01f5647e37ae6","module_inputs":{},"module_params":{},"provider_mapping":{},"dependencies":{},"coprovisioned":[],"output_schema":{"properties":{},"type":"object"}}');
INSERT INTO version_contents VALUES('01a2c62f-7fbe-7170-9379-7a1fff997ce8','{"module_source":"git::https://example.com/files.git?ref=3bb53f9f78da82ed13de2083b13d9f9c99a649a9","module_inputs":{},"module_params":{},"provider_mapping":{},"dependencies":{},"coprovisioned":[],"output_schema":{"properties":{},"type":"object"}}');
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
INSERT INTO version_events VALUES(1,'01a2c62f-7960-73a3-9753-aa13262bb3dd','01a2c62f-794e-7515-8a19-0534c7fccac2','01a2c62f-795f-76dd-a87b-460b9cd3cee9',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-30T09:02:09.75874Z');
INSERT INTO version_events VALUES(2,'01a2c62f-7960-73a3-9753-aa1541e21279','01a2c62f-794e-7515-8a19-0534c7fccac2','01a2c62f-795f-76dd-a87b-460b9cd3cee9','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','First release',NULL,'{"replaced_default_version_uuid":null}','2026-12-30T09:02:09.75874Z');
INSERT INTO version_events VALUES(3,'01a2c62f-7ae7-762c-96b3-556bd7284b56','01a2c62f-794e-7515-8a19-0534c7fccac2','01a2c62f-7ae6-7368-9fc7-005a6369b7d5',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-30T09:02:10.148522Z');
INSERT INTO version_events VALUES(4,'01a2c62f-7af6-7104-a29c-bdd5937da99b','01a2c62f-7af4-702b-ac90-69c058f3bde0','01a2c62f-7af6-7104-a29c-bdd4e0a74ada',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,'01a2c62f-7af5-72c5-85c0-a82f8f94ae14','{}','2026-12-30T09:02:10.16386Z');
INSERT INTO version_events VALUES(5,'01a2c62f-7af7-7616-92f3-5c97c146b330','01a2c62f-7af4-702b-ac90-69c058f3bde0','01a2c62f-7af6-7104-a29c-bdd4e0a74ada','proposed','defective',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Opens port 22','01a2c62f-7af5-72c5-85c0-a82f8f94ae14','{"declared":true}','2026-12-30T09:02:10.16386Z');
INSERT INTO version_events VALUES(6,'01a2c62f-7af9-76d4-bf4f-7e089737e2e3','01a2c62f-7af4-702b-ac90-69c058f3bde0','01a2c62f-7af8-7113-a5aa-518cfefa4f38',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,'01a2c62f-7af5-72c5-85c0-a82f8f94ae14','{}','2026-12-30T09:02:10.16386Z');
INSERT INTO version_events VALUES(7,'01a2c62f-7af9-76d4-bf4f-7e0a6dd52ed9','01a2c62f-7af4-702b-ac90-69c058f3bde0','01a2c62f-7af8-7113-a5aa-518cfefa4f38','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','CHG-1042','01a2c62f-7af5-72c5-85c0-a82f8f94ae14','{"declared":true,"replaced_default_version_uuid":null}','2026-12-30T09:02:10.16386Z');
INSERT INTO version_events VALUES(8,'01a2c62f-7afa-710c-99d2-4f81a406e4c5','01a2c62f-7af4-702b-ac90-69c058f3bde0','01a2c62f-7af9-76d4-bf4f-7e0c57ea7579',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,'01a2c62f-7af5-72c5-85c0-a82f8f94ae14','{}','2026-12-30T09:02:10.16386Z');
INSERT INTO version_events VALUES(9,'01a2c62f-7afa-710c-99d2-4f830249158e','01a2c62f-7af4-702b-ac90-69c058f3bde0','01a2c62f-7af8-7113-a5aa-518cfefa4f38','default','deprecated',3,'617bacd3-03e7-58ba-9447-05b47802e801','tester','CHG-1042','01a2c62f-7af5-72c5-85c0-a82f8f94ae14','{"declared":true,"replaced_default_version_uuid":"01a2c62f-7af8-7113-a5aa-518cfefa4f38"}','2026-12-30T09:02:10.16386Z');
INSERT INTO version_events VALUES(10,'01a2c62f-7afa-710c-99d2-4f8567f14930','01a2c62f-7af4-702b-ac90-69c058f3bde0','01a2c62f-7af9-76d4-bf4f-7e0c57ea7579','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','CHG-1042','01a2c62f-7af5-72c5-85c0-a82f8f94ae14','{"declared":true,"replaced_default_version_uuid":"01a2c62f-7af8-7113-a5aa-518cfefa4f38"}','2026-12-30T09:02:10.16386Z');
INSERT INTO version_events VALUES(11,'01a2c62f-7afb-7203-801a-54c8a87c8ad0','01a2c62f-7af4-702b-ac90-69c058f3bde0','01a2c62f-7afa-710c-99d2-4f874e9b48f6',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,'01a2c62f-7af5-72c5-85c0-a82f8f94ae14','{}','2026-12-30T09:02:10.16386Z');
INSERT INTO version_events VALUES(12,'01a2c62f-7b0e-72be-ab93-d5ffd77a6c02','01a2c62f-794e-7515-8a19-0534c7fccac2','01a2c62f-7ae6-7368-9fc7-005a6369b7d5','proposed','deprecated',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','The candidate ran in staging for a week','01a2c62f-7b0e-72be-ab93-d5fef31ab5c1','{}','2026-12-30T09:02:10.189805Z');
INSERT INTO version_events VALUES(13,'01a2c62f-7b0f-71ae-b433-a03835e22c52','01a2c62f-794e-7515-8a19-0534c7fccac2','01a2c62f-7b0f-71ae-b433-a037bd763711',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,'01a2c62f-7b0e-72be-ab93-d5fef31ab5c1','{}','2026-12-30T09:02:10.189805Z');
INSERT INTO version_events VALUES(14,'01a2c62f-7b24-76c1-8608-b572c729e665','01a2c62f-794e-7515-8a19-0534c7fccac2','01a2c62f-795f-76dd-a87b-460b9cd3cee9','default','deprecated',3,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Approved for all environments','01a2c62f-7b23-7138-a636-15dda6a2cadb','{"replaced_default_version_uuid":"01a2c62f-795f-76dd-a87b-460b9cd3cee9"}','2026-12-30T09:02:10.211375Z');
INSERT INTO version_events VALUES(15,'01a2c62f-7b24-76c1-8608-b574cc5510ce','01a2c62f-794e-7515-8a19-0534c7fccac2','01a2c62f-7b0f-71ae-b433-a037bd763711','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Approved for all environments','01a2c62f-7b23-7138-a636-15dda6a2cadb','{"replaced_default_version_uuid":"01a2c62f-795f-76dd-a87b-460b9cd3cee9"}','2026-12-30T09:02:10.211375Z');
INSERT INTO version_events VALUES(16,'01a2c62f-7d4a-7041-9d4c-d5e2239420d2','01a2c62f-7d05-7541-bba3-65651ffd4a03','01a2c62f-7d49-7045-bc05-d717df05f846',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-30T09:02:10.759661Z');
INSERT INTO version_events VALUES(17,'01a2c62f-7d6d-77db-83f3-6a6b296ffc8b','01a2c62f-7d05-7541-bba3-65651ffd4a03','01a2c62f-7d49-7045-bc05-d717df05f846','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Ready',NULL,'{"replaced_default_version_uuid":null}','2026-12-30T09:02:10.795015Z');
INSERT INTO version_events VALUES(18,'01a2c62f-7d8f-70df-a802-d4064023d2c7','01a2c62f-7d05-7541-bba3-65651ffd4a03','01a2c62f-7d8f-70df-a802-d4059e0af2a9',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-30T09:02:10.829734Z');
INSERT INTO version_events VALUES(19,'01a2c62f-7db2-73a7-8832-6eaed9606d16','01a2c62f-7d05-7541-bba3-65651ffd4a03','01a2c62f-7d49-7045-bc05-d717df05f846','default','deprecated',3,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Ready',NULL,'{"replaced_default_version_uuid":"01a2c62f-7d49-7045-bc05-d717df05f846"}','2026-12-30T09:02:10.864617Z');
INSERT INTO version_events VALUES(20,'01a2c62f-7db3-7310-86ca-8291d2b68fd0','01a2c62f-7d05-7541-bba3-65651ffd4a03','01a2c62f-7d8f-70df-a802-d4059e0af2a9','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Ready',NULL,'{"replaced_default_version_uuid":"01a2c62f-7d49-7045-bc05-d717df05f846"}','2026-12-30T09:02:10.864617Z');
INSERT INTO version_events VALUES(21,'01a2c62f-7dd7-714e-975a-9b63297b5f1e','01a2c62f-7d05-7541-bba3-65651ffd4a03','01a2c62f-7d49-7045-bc05-d717df05f846','deprecated','defective',4,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Leaks',NULL,'{}','2026-12-30T09:02:10.899901Z');
INSERT INTO version_events VALUES(22,'01a2c62f-7f6c-701c-8e8f-55cc065f5b68','01a2c62f-7f67-7715-b4a4-28a102f424a1','01a2c62f-7f6b-73ed-8e12-ec4c16fcdf51',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-30T09:02:11.306157Z');
INSERT INTO version_events VALUES(23,'01a2c62f-7f6c-701c-8e8f-55ce0aa0b9a8','01a2c62f-7f67-7715-b4a4-28a102f424a1','01a2c62f-7f6b-73ed-8e12-ec4c16fcdf51','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Next',NULL,'{"replaced_default_version_uuid":null}','2026-12-30T09:02:11.306157Z');
INSERT INTO version_events VALUES(24,'01a2c62f-7fbf-7255-b82d-d922fdb829d7','01a2c62f-7f67-7715-b4a4-28a102f424a1','01a2c62f-7fbe-7170-9379-7a1fff997ce8',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-30T09:02:11.389088Z');
INSERT INTO version_events VALUES(25,'01a2c62f-7fbf-7255-b82d-d9242276c782','01a2c62f-7f67-7715-b4a4-28a102f424a1','01a2c62f-7f6b-73ed-8e12-ec4c16fcdf51','default','deprecated',3,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Next',NULL,'{"replaced_default_version_uuid":"01a2c62f-7f6b-73ed-8e12-ec4c16fcdf51"}','2026-12-30T09:02:11.389088Z');
INSERT INTO version_events VALUES(26,'01a2c62f-7fc0-77cf-96a4-a3694cbde310','01a2c62f-7f67-7715-b4a4-28a102f424a1','01a2c62f-7fbe-7170-9379-7a1fff997ce8','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Next',NULL,'{"replaced_default_version_uuid":"01a2c62f-7f6b-73ed-8e12-ec4c16fcdf51"}','2026-12-30T09:02:11.389088Z');
INSERT INTO version_events VALUES(27,'01a2c62f-7fe6-7338-bbda-b9da0490412e','01a2c62f-7f67-7715-b4a4-28a102f424a1','01a2c62f-7fbe-7170-9379-7a1fff997ce8','default','deprecated',3,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Slow','01a2c62f-7fe6-7338-bbda-b9d9e4011926','{"replaced_default_version_uuid":"01a2c62f-7fbe-7170-9379-7a1fff997ce8"}','2026-12-30T09:02:11.429458Z');
INSERT INTO version_events VALUES(28,'01a2c62f-7fe7-739e-9b9e-6950840438ee','01a2c62f-7f67-7715-b4a4-28a102f424a1','01a2c62f-7f6b-73ed-8e12-ec4c16fcdf51','deprecated','default',4,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Slow','01a2c62f-7fe6-7338-bbda-b9d9e4011926','{"replaced_default_version_uuid":"01a2c62f-7fbe-7170-9379-7a1fff997ce8"}','2026-12-30T09:02:11.429458Z');
CREATE TABLE receipts (
    org              TEXT NOT NULL,
    scope            TEXT NOT NULL,
    idempotency_key  TEXT NOT NULL,
    fingerprint      TEXT NOT NULL,
    response         TEXT NOT NULL,
    created_at       TEXT NOT NULL,
    PRIMARY KEY (org, scope, idempotency_key)
);
INSERT INTO receipts VALUES('default','create module network','0d772572-c39d-4667-8a11-f3db221f8f60','e2b2847fc01594a708725efe0c8e0c0823e85261b4e088afc6b4d715b2b0d15c','{"org_id":"default","uuid":"01a2c62f-794e-7515-8a19-0534c7fccac2","slug":"network","display_name":"Network","description":"","tags":{"team":"platform"},"resource_type":"network","status":"active","resource_version":1,"managed_default_generation":0,"created_at":"2026-12-30T09:02:09.742128Z"}','2026-12-30T09:02:09.742128Z');
INSERT INTO receipts VALUES('default','launch network','748f4cc24bce4907dd63c36a8c0f345eaf6e9dc5215d9bc9625db52c235aa985','748f4cc24bce4907dd63c36a8c0f345eaf6e9dc5215d9bc9625db52c235aa985','{"org_id":"default","module_uuid":"01a2c62f-794e-7515-8a19-0534c7fccac2","module_slug":"network","uuid":"01a2c62f-795f-76dd-a87b-460b9cd3cee9","semantic_version":"1.0.0","opaque_version_id":"1.0.0","migration_generation":"v1","lifecycle_status":"default","verification_status":"unverified","artifact_digest":"","source_revision":"4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-30T09:02:09.75874Z"}','2026-12-30T09:02:09.75874Z');
INSERT INTO receipts VALUES('default','deploy 01a2c62f-7951-73a6-9d69-089953a24b64','c82782a3-14bb-4abd-90e3-6fed6899487f','586b4e694bcb54e80331e2a7ae11683ab6e4b949b20774b2cd2c46b35513b939','{"id":"01a2c62f-7991-70a6-9d82-681c1484a7b2"}','2026-12-30T09:02:09.80792Z');
INSERT INTO receipts VALUES('default','support network','2c310b20-e82c-4ecb-bb68-8f50601bca4a','d3c0b2659d0b1181230cbd1fa11b3ba1828f6ba1a0b41685089a4ab135673991','{"module_id":"network","line":"1.0","until":"2099-03-31","head":"1.0.0","reason":"Payments moves after its audit","actor_name":"tester","updated_at":"2026-12-30T09:02:10.139898Z"}','2026-12-30T09:02:10.139898Z');
INSERT INTO receipts VALUES('default','pin 01a2c62f-7951-73a6-9d69-089953a24b64 01a2c62f-794e-7515-8a19-0534c7fccac2','52f1b934-cae1-4c01-9ece-2d97a4f214be','71105629c1b900f51d31cc19773cac505f8129a7aba1908c8b78f1ea31a527ae','{"id":"01a2c62f-7ae1-7567-9390-abb5c75278ed","org_id":"default","project_uuid":"01a2c62f-7943-716b-8f68-12e65d1da662","project_id":"shop","environment_uuid":"01a2c62f-7951-73a6-9d69-089953a24b64","environment_id":"europe","module_uuid":"01a2c62f-794e-7515-8a19-0534c7fccac2","version_uuid":"01a2c62f-795f-76dd-a87b-460b9cd3cee9","status":"active","resource_version":1,"activation_event_id":"01a2c62f-7ae1-7567-9390-abb625fc3d66","created_by":"617bacd3-03e7-58ba-9447-05b47802e801","created_at":"2026-12-30T09:02:10.144064Z","updated_at":"2026-12-30T09:02:10.144064Z"}','2026-12-30T09:02:10.144064Z');
INSERT INTO receipts VALUES('default','supersede network','9d4797f30a9f211d1add37b1bae4fa76cd396dff85c4fc41879f2a8d77b28c3c','6b67b8327b0eac84a962e70b3f3989db1b604aa70237ebc46050bf4c036eda53','{"org_id":"default","module_uuid":"01a2c62f-794e-7515-8a19-0534c7fccac2","module_slug":"network","uuid":"01a2c62f-7ae6-7368-9fc7-005a6369b7d5","semantic_version":"1.1.0-rc.1","opaque_version_id":"1.1.0-rc.1","migration_generation":"managed","lifecycle_status":"proposed","verification_status":"unverified","artifact_digest":"","source_revision":"4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","resource_version":1,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-30T09:02:10.148522Z"}','2026-12-30T09:02:10.148522Z');
INSERT INTO receipts VALUES('default','releases vpc','d84154d7-8e56-4163-9305-3f4d18617204','1e07faf297c42c33fd99fc5d70882ac325881860313cc5a7771576b08c361304','{"correlation_id":"01a2c62f-7af5-72c5-85c0-a82f8f94ae14","published":{"1.0.0":"01a2c62f-7af8-7113-a5aa-518cfefa4f38","1.0.1":"01a2c62f-7af6-7104-a29c-bdd4e0a74ada","1.1.0":"01a2c62f-7af9-76d4-bf4f-7e0c57ea7579","1.2.0-rc.1":"01a2c62f-7afa-710c-99d2-4f874e9b48f6"},"position":11}','2026-12-30T09:02:10.16386Z');
INSERT INTO receipts VALUES('default','note 01a2c62f-7ae1-7567-9390-abb5c75278ed 617bacd3-03e7-58ba-9447-05b47802e801','74f27ba3614103e8cbe092f276d3acc3c123d6074192c39d172e08f6b2e29e98','e3a7ef9ca7b45d3c8286c589017b37a7ca8361606da069828178356cf4be37ad','{"sequence":2,"id":"01a2c62f-7b01-734b-a42d-9d3b4c8a4b8e","pin_id":"01a2c62f-7ae1-7567-9390-abb5c75278ed","revision":2,"event_type":"note_added","from_status":"active","to_status":"active","activation_event_id":"01a2c62f-7ae1-7567-9390-abb625fc3d66","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","actor_type":"user","note":"The freeze now lasts until February","created_at":"2026-12-30T09:02:10.176162Z"}','2026-12-30T09:02:10.176162Z');
INSERT INTO receipts VALUES('default','bulk pin 01a2c62f-794e-7515-8a19-0534c7fccac2','6cbf55490904840802f7849da42b40808211955835acc9d61add8ab519c0be84','8556db4699ebab5babc71cc2c6ecc8f461ffb969f3ece7b74c901aeffb12bd18','{"operation_id":"01a2c62f-7b07-7111-b7c5-9e06ce2b6f20","action":"pin","pins":[{"id":"01a2c62f-7ae1-7567-9390-abb5c75278ed","org_id":"default","project_uuid":"01a2c62f-7943-716b-8f68-12e65d1da662","project_id":"shop","environment_uuid":"01a2c62f-7951-73a6-9d69-089953a24b64","environment_id":"europe","module_uuid":"01a2c62f-794e-7515-8a19-0534c7fccac2","version_uuid":"01a2c62f-795f-76dd-a87b-460b9cd3cee9","status":"active","resource_version":1,"activation_event_id":"01a2c62f-7ae1-7567-9390-abb625fc3d66","created_by":"617bacd3-03e7-58ba-9447-05b47802e801","created_at":"2026-12-30T09:02:10.144064Z","updated_at":"2026-12-30T09:02:10.144064Z"}]}','2026-12-30T09:02:10.182521Z');
INSERT INTO receipts VALUES('default','graduate network 01a2c62f-7ae6-7368-9fc7-005a6369b7d5','3de41fc06d1f5fd063047a7bd8d3d04ffb6247581b2458740f0a67d3ee6bd946','3de41fc06d1f5fd063047a7bd8d3d04ffb6247581b2458740f0a67d3ee6bd946','{"prerelease":{"org_id":"default","module_uuid":"01a2c62f-794e-7515-8a19-0534c7fccac2","module_slug":"network","uuid":"01a2c62f-7ae6-7368-9fc7-005a6369b7d5","semantic_version":"1.1.0-rc.1","opaque_version_id":"1.1.0-rc.1","migration_generation":"managed","lifecycle_status":"deprecated","verification_status":"unverified","artifact_digest":"","source_revision":"4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-30T09:02:10.148522Z","deprecation_cause":"never_promoted"},"stable":{"org_id":"default","module_uuid":"01a2c62f-794e-7515-8a19-0534c7fccac2","module_slug":"network","uuid":"01a2c62f-7b0f-71ae-b433-a037bd763711","semantic_version":"1.1.0","opaque_version_id":"1.1.0","migration_generation":"managed","lifecycle_status":"proposed","verification_status":"unverified","artifact_digest":"","source_revision":"4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","release_notes":"Turns on flow logs.","resource_version":1,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-30T09:02:10.189805Z"},"correlation_id":"01a2c62f-7b0e-72be-ab93-d5fef31ab5c1"}','2026-12-30T09:02:10.189805Z');
INSERT INTO receipts VALUES('default','transaction','d2ffca1e169d7fc61a0346b5879f20c67c88d23aa0a9a28ba4ebf859277ebe52','d2ffca1e169d7fc61a0346b5879f20c67c88d23aa0a9a28ba4ebf859277ebe52','{"correlation_id":"01a2c62f-7b23-7138-a636-15dda6a2cadb","versions":[{"org_id":"default","module_uuid":"01a2c62f-794e-7515-8a19-0534c7fccac2","module_slug":"network","uuid":"01a2c62f-7b0f-71ae-b433-a037bd763711","semantic_version":"1.1.0","opaque_version_id":"1.1.0","migration_generation":"managed","lifecycle_status":"default","verification_status":"unverified","artifact_digest":"","source_revision":"4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","release_notes":"Turns on flow logs.","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-30T09:02:10.189805Z"}]}','2026-12-30T09:02:10.211375Z');
INSERT INTO receipts VALUES('default','create module bucket','8ee1b213-2e10-4de7-9fd4-36be6a34258d','cc300ae1673b1cbd97912bd2b27099a1c1603bb8bfc8321f4f62142aa5ea3e37','{"org_id":"default","uuid":"01a2c62f-7d05-7541-bba3-65651ffd4a03","slug":"bucket","display_name":"bucket","description":"","tags":{"für":"alle"},"resource_type":"any","status":"active","resource_version":1,"managed_default_generation":0,"created_at":"2026-12-30T09:02:10.693021Z"}','2026-12-30T09:02:10.693021Z');
INSERT INTO receipts VALUES('default','create module retired','c0669799-8b81-434e-8551-04d636e64078','eeedb19f3338c780176849668ceeded509315c9b29e5c72cb9d23e2d4f6acec1','{"org_id":"default","uuid":"01a2c62f-7d26-77b5-8fc0-d21d6905b68c","slug":"retired","display_name":"retired","description":"","tags":{"für":"alle"},"resource_type":"any","status":"active","resource_version":1,"managed_default_generation":0,"created_at":"2026-12-30T09:02:10.725714Z"}','2026-12-30T09:02:10.725714Z');
INSERT INTO receipts VALUES('default','publish bucket','337da13d-6f26-4082-9812-f1742f459e6c','f165c05d33274e56e0a26596b5c5d5f7b864803e7ec8c3234df0f4db80ef202a','{"org_id":"default","module_uuid":"01a2c62f-7d05-7541-bba3-65651ffd4a03","module_slug":"bucket","uuid":"01a2c62f-7d49-7045-bc05-d717df05f846","semantic_version":"1.0.0+build","opaque_version_id":"1.0.0+build","migration_generation":"managed","lifecycle_status":"proposed","verification_status":"unverified","artifact_digest":"","source_revision":"","resource_version":1,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-30T09:02:10.759661Z"}','2026-12-30T09:02:10.759661Z');
INSERT INTO receipts VALUES('default','promote bucket 1.0.0+build','4145a99e-8a33-49de-8320-4d3fa94b5b35','77f01262b9de2a10907bd98ead54d4b6b33da5fe1d5a03e4d0f39eae2dad3f92','{"org_id":"default","module_uuid":"01a2c62f-7d05-7541-bba3-65651ffd4a03","module_slug":"bucket","uuid":"01a2c62f-7d49-7045-bc05-d717df05f846","semantic_version":"1.0.0+build","opaque_version_id":"1.0.0+build","migration_generation":"v1","lifecycle_status":"default","verification_status":"unverified","artifact_digest":"","source_revision":"","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-30T09:02:10.759661Z"}','2026-12-30T09:02:10.795015Z');
INSERT INTO receipts VALUES('default','publish bucket','153367fc-b7c4-44de-a466-06c503d7d35f','9cf6ba84cf686f308b8361259a2ef19ea17aeb568bcd16bc146cf0795bb94332','{"org_id":"default","module_uuid":"01a2c62f-7d05-7541-bba3-65651ffd4a03","module_slug":"bucket","uuid":"01a2c62f-7d8f-70df-a802-d4059e0af2a9","semantic_version":"1.0.1","opaque_version_id":"1.0.1","migration_generation":"managed","lifecycle_status":"proposed","verification_status":"unverified","artifact_digest":"","source_revision":"","resource_version":1,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-30T09:02:10.829734Z"}','2026-12-30T09:02:10.829734Z');
INSERT INTO receipts VALUES('default','promote bucket 1.0.1','12cad318-e26b-4d11-a62c-6461bd2705db','77f01262b9de2a10907bd98ead54d4b6b33da5fe1d5a03e4d0f39eae2dad3f92','{"org_id":"default","module_uuid":"01a2c62f-7d05-7541-bba3-65651ffd4a03","module_slug":"bucket","uuid":"01a2c62f-7d8f-70df-a802-d4059e0af2a9","semantic_version":"1.0.1","opaque_version_id":"1.0.1","migration_generation":"managed","lifecycle_status":"default","verification_status":"unverified","artifact_digest":"","source_revision":"","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-30T09:02:10.829734Z"}','2026-12-30T09:02:10.864617Z');
INSERT INTO receipts VALUES('default','mark-defective bucket 1.0.0+build','3d72cfe1-5419-4e2f-8c98-c6fd2454a94c','3d6d4a02c4a8508e3dfdc71a1359377fb827d94e632da4a1310870a63e08c237','{"org_id":"default","module_uuid":"01a2c62f-7d05-7541-bba3-65651ffd4a03","module_slug":"bucket","uuid":"01a2c62f-7d49-7045-bc05-d717df05f846","semantic_version":"1.0.0+build","opaque_version_id":"1.0.0+build","migration_generation":"v1","lifecycle_status":"defective","verification_status":"unverified","artifact_digest":"","source_revision":"","resource_version":4,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-30T09:02:10.759661Z"}','2026-12-30T09:02:10.899901Z');
INSERT INTO receipts VALUES('default','archive module retired','archive-retired','43e555df2442d5396889f57da13379ffb3a46b1d5a1087da68a6c02bc82efb30','{"org_id":"default","uuid":"01a2c62f-7d26-77b5-8fc0-d21d6905b68c","slug":"retired","display_name":"retired","description":"","tags":{"für":"alle"},"resource_type":"any","status":"archived","resource_version":2,"managed_default_generation":0,"created_at":"2026-12-30T09:02:10.725714Z","archived_at":"2026-12-30T09:02:10.936376Z","archived_by":"617bacd3-03e7-58ba-9447-05b47802e801","archive_reason":"Unused"}','2026-12-30T09:02:10.936376Z');
INSERT INTO receipts VALUES('default','deploy 01a2c62f-7e43-7075-b35f-6d4196ca23e2','289c518d-ff88-4a9b-b07d-c0156e0ac83a','9f70c89eb91e0d74e27b7937758557e45aec6a25fa51c9f44a4b3b6d63c6782f','{"id":"01a2c62f-7e61-76e5-8730-f0b84b00aaf4"}','2026-12-30T09:02:11.040974Z');
INSERT INTO receipts VALUES('default','support bucket','d77ead0b-1741-491c-9128-3de8e63b5a5e','eb76f5a64ab35a1d2f7384408b5d1fea10d22026d8ab9abe3aaa99b988f80be7','{"module_id":"bucket","line":"1.0","head":"1.0.1","reason":"Audit","actor_name":"tester","updated_at":"2026-12-30T09:02:11.137226Z"}','2026-12-30T09:02:11.137226Z');
INSERT INTO receipts VALUES('default','create module files','b7e2156b-0139-44b8-b674-736132972f0b','5da93a637bd465f5fafd9adecfb584b58e2186469de07e63f21d4e7b3bfba397','{"org_id":"default","uuid":"01a2c62f-7f67-7715-b4a4-28a102f424a1","slug":"files","display_name":"files","description":"","tags":{},"resource_type":"terraform-module","status":"active","resource_version":1,"managed_default_generation":0,"created_at":"2026-12-30T09:02:11.30315Z"}','2026-12-30T09:02:11.30315Z');
INSERT INTO receipts VALUES('default','launch files','b5aff7e1ee0bf389f4fb9adcefac0341beb293664234045259920672573d2196','d10e1ec29b5cbaf375e1cf558ec8a5f99ea8838b7b0aec264015199b20da026f','{"org_id":"default","module_uuid":"01a2c62f-7f67-7715-b4a4-28a102f424a1","module_slug":"files","uuid":"01a2c62f-7f6b-73ed-8e12-ec4c16fcdf51","semantic_version":"1.0.0","opaque_version_id":"1.0.0","migration_generation":"v1","lifecycle_status":"default","verification_status":"unverified","artifact_digest":"sha256:bb70ed17608701e927513ae87de30ab008eef64da788d359de86f0a3770d4e11","source_revision":"7c40a9a137a43939e3764f9b68a01f5647e37ae6","release_notes":"- 1.0.0","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-30T09:02:11.306157Z","source_tag":{"name":"v1.0.0","committed_at":"2026-12-30T09:02:11Z"},"package_id":"290b0b07cf490c46fe34687ad27b6fdeb079c1bc9536f03499e97a4a85c5157d"}','2026-12-30T09:02:11.306157Z');
INSERT INTO receipts VALUES('default','launch files','a851c6531f777d1120f9985f21b19b6ee8fdc95c9e43515d9515cfd19493d36e','534652743425345008aa73cfebab3b2f280871b32b3c8e888c77e637dc382d14','{"org_id":"default","module_uuid":"01a2c62f-7f67-7715-b4a4-28a102f424a1","module_slug":"files","uuid":"01a2c62f-7fbe-7170-9379-7a1fff997ce8","semantic_version":"1.1.0","opaque_version_id":"1.1.0","migration_generation":"managed","lifecycle_status":"default","verification_status":"unverified","artifact_digest":"sha256:a4e24d34c08f34227f8fd0f4814e6d852c7029d532fad1f81188d32958f8b55e","source_revision":"3bb53f9f78da82ed13de2083b13d9f9c99a649a9","release_notes":"- 1.1.0","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-30T09:02:11.389088Z","source_tag":{"name":"v1.1.0","committed_at":"2026-12-30T09:02:11Z"},"package_id":"9d34c02e7533ac00caa60cc3856d3994909aac47aa4674798f4cf1f8b00090c7"}','2026-12-30T09:02:11.389088Z');
INSERT INTO receipts VALUES('default','rollback files','d1bbc6ee-baed-4554-a777-1758b540a242','5f8f45bd9c72376cb1c98d03a2e45ac19f68ffa261f6ae4701c2bfa80e07056c','{"correlation_id":"01a2c62f-7fe6-7338-bbda-b9d9e4011926","versions":[{"org_id":"default","module_uuid":"01a2c62f-7f67-7715-b4a4-28a102f424a1","module_slug":"files","uuid":"01a2c62f-7fbe-7170-9379-7a1fff997ce8","semantic_version":"1.1.0","opaque_version_id":"1.1.0","migration_generation":"managed","lifecycle_status":"deprecated","verification_status":"unverified","artifact_digest":"sha256:a4e24d34c08f34227f8fd0f4814e6d852c7029d532fad1f81188d32958f8b55e","source_revision":"3bb53f9f78da82ed13de2083b13d9f9c99a649a9","release_notes":"- 1.1.0","resource_version":3,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-30T09:02:11.389088Z","deprecation_cause":"rolled_back","source_tag":{"name":"v1.1.0","committed_at":"2026-12-30T09:02:11Z"},"package_id":"9d34c02e7533ac00caa60cc3856d3994909aac47aa4674798f4cf1f8b00090c7"},{"org_id":"default","module_uuid":"01a2c62f-7f67-7715-b4a4-28a102f424a1","module_slug":"files","uuid":"01a2c62f-7f6b-73ed-8e12-ec4c16fcdf51","semantic_version":"1.0.0","opaque_version_id":"1.0.0","migration_generation":"v1","lifecycle_status":"default","verification_status":"unverified","artifact_digest":"sha256:bb70ed17608701e927513ae87de30ab008eef64da788d359de86f0a3770d4e11","source_revision":"7c40a9a137a43939e3764f9b68a01f5647e37ae6","release_notes":"- 1.0.0","resource_version":4,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-30T09:02:11.306157Z","source_tag":{"name":"v1.0.0","committed_at":"2026-12-30T09:02:11Z"},"package_id":"290b0b07cf490c46fe34687ad27b6fdeb079c1bc9536f03499e97a4a85c5157d"}]}','2026-12-30T09:02:11.429458Z');
INSERT INTO receipts VALUES('default','deploy 01a2c62f-80ac-762d-8ab2-76ef428f9640','e54e6f91-bd13-4722-8ad2-47c565db5bf6','1861219029baa1bd192f0d1169c5470266a38c1228785546d7dcf0ce85188eca','{"id":"01a2c62f-80ad-71e1-84d8-e0995d34ed43"}','2026-12-30T09:02:11.629497Z');
INSERT INTO receipts VALUES('default','deploy 01a2c62f-80ac-762d-8ab2-76ef428f9640','fd41d402-8df5-4527-8e3d-59896bf22ec7','1caf0403d352f75598f398722e8f002e32ee5ca78e48ba09e6f452b60f60ca78','{"id":"01a2c62f-8106-7556-a91a-692907faae55"}','2026-12-30T09:02:11.717637Z');
INSERT INTO receipts VALUES('default','deploy 01a2c62f-8286-74a8-8311-43f87b9ad3ea','2acbce97-5030-4d2c-8562-60050c00408b','7271f0633fc06d18485e8b9dd8512d79aa9e67485b592ea82fd4d9b1b3a6f289','{"id":"01a2c62f-8288-7220-8389-3002fa81d8ca"}','2026-12-30T09:02:12.103839Z');
CREATE TABLE tokens (
    org              TEXT NOT NULL,
    name             TEXT NOT NULL,
    secret_hash      TEXT NOT NULL UNIQUE,
    actor            TEXT NOT NULL,
    created_at       TEXT NOT NULL, expires_at TEXT, last_used_at TEXT, overlap_until TEXT, previous_hash TEXT, grants TEXT NOT NULL DEFAULT '[]', sign_in TEXT, discard_at BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (org, name)
);
INSERT INTO tokens VALUES('default','scoped','fa0ba4bd08248cdb75e000bfce51edda6f6bc70ce31bbe187558f263febac3d2','b6d941c8-768a-4b4c-96e8-6d5e9fcaaf86','2026-12-30T09:02:11.070897Z','2027-03-30T09:02:11.105367Z',NULL,'2026-12-30T10:02:11.105415Z','ee55f357fea0043e8517e9ab17def6e9257de86709865fa09dde950d41fe5465','[{"permissions":["deployment_write"],"scope":{"name":"shop","project_uuid":"01a2c62f-7943-716b-8f68-12e65d1da662"},"registry_gate":"enforce"}]',NULL,0);
INSERT INTO tokens VALUES('default','owner','e87ce5a7f9e428036e519032fed52bc2d48ecb0481c89d3e53f22a1da49005cb','33b85f1c-a7ba-4fd0-b754-676f43a1f20f','2026-12-30T09:02:11.167201Z',NULL,NULL,NULL,NULL,'[{"permissions":["*"],"scope":null,"registry_gate":"protect","modules":["net*"]}]',NULL,0);
INSERT INTO tokens VALUES('default','reader','69de1e2ad54d6feca143d7856fa50571d86585be8d3b45de8b322cd4847ecdfb','c4860562-f29d-466c-ab10-3e89fdafa76d','2026-12-30T09:02:12.437283Z',NULL,NULL,NULL,NULL,'[{"permissions":["module.read"],"scope":null,"registry_gate":"protect"}]',NULL,0);
CREATE TABLE projects (
    org              TEXT NOT NULL,
    id               TEXT NOT NULL,
    record           TEXT NOT NULL,
    PRIMARY KEY (org, id)
);
INSERT INTO projects VALUES('default','shop','{"id":"shop","uuid":"01a2c62f-7943-716b-8f68-12e65d1da662","display_name":"Web shop","status":"active","created_at":"2026-12-30T09:02:09.731091Z","updated_at":"2026-12-30T09:02:09.731091Z"}');
INSERT INTO projects VALUES('default','live','{"id":"live","uuid":"01a2c62f-80a8-7344-a182-09d0bc8535e7","display_name":"live","status":"active","created_at":"2026-12-30T09:02:11.624681Z","updated_at":"2026-12-30T09:02:11.624681Z"}');
INSERT INTO projects VALUES('default','hosted','{"id":"hosted","uuid":"01a2c62f-8283-703b-8e0d-450d6964fb9d","display_name":"hosted","status":"active","created_at":"2026-12-30T09:02:12.0997Z","updated_at":"2026-12-30T09:02:12.0997Z"}');
CREATE TABLE environment_types (
    org              TEXT NOT NULL,
    id               TEXT NOT NULL,
    record           TEXT NOT NULL,
    PRIMARY KEY (org, id)
);
INSERT INTO environment_types VALUES('default','production','{"id":"production","uuid":"01a2c62f-7944-75a3-819e-ed91674a2b34","display_name":"production","is_production":true,"created_at":"2026-12-30T09:02:09.732074Z"}');
INSERT INTO environment_types VALUES('default','prod','{"id":"prod","uuid":"01a2c62f-80ab-71e1-abce-c8a4ea8cba30","display_name":"prod","is_production":true,"created_at":"2026-12-30T09:02:11.627197Z"}');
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
, origin TEXT, state_lineage TEXT, blind_after BIGINT NOT NULL DEFAULT -1);
INSERT INTO environments VALUES('01a2c62f-7951-73a6-9d69-089953a24b64','default','shop','europe','production','{"id":"europe","uuid":"01a2c62f-7951-73a6-9d69-089953a24b64","project_id":"shop","project_uuid":"01a2c62f-7943-716b-8f68-12e65d1da662","env_type_id":"production","display_name":"europe","labels":{},"status":"active","created_at":"2026-12-30T09:02:09.744831Z","updated_at":"2026-12-30T09:02:09.744831Z"}',NULL,'01a2c62f-7991-70a6-9d82-681c1484a7b2','2026-12-30T09:02:09.80792Z',NULL,NULL,1);
INSERT INTO environments VALUES('01a2c62f-7e43-7075-b35f-6d4196ca23e2','default','shop','asia','production','{"id":"asia","uuid":"01a2c62f-7e43-7075-b35f-6d4196ca23e2","project_id":"shop","project_uuid":"01a2c62f-7943-716b-8f68-12e65d1da662","env_type_id":"production","display_name":"asia","labels":{},"status":"active","created_at":"2026-12-30T09:02:11.010686Z","updated_at":"2026-12-30T09:02:11.010686Z"}',NULL,NULL,NULL,NULL,NULL,-1);
INSERT INTO environments VALUES('01a2c62f-80ac-762d-8ab2-76ef428f9640','default','live','prod','prod','{"id":"prod","uuid":"01a2c62f-80ac-762d-8ab2-76ef428f9640","project_id":"live","project_uuid":"01a2c62f-80a8-7344-a182-09d0bc8535e7","env_type_id":"prod","display_name":"prod","labels":{},"status":"active","created_at":"2026-12-30T09:02:11.628084Z","updated_at":"2026-12-30T09:02:11.628084Z"}',NULL,'01a2c62f-8106-7556-a91a-692907faae55','2026-12-30T09:02:11.717637Z','{"repository":"","root":"live/prod","workspace":"default","state":{"lineage":"0f493056-1b26-1129-623d-c44d40b6abd1","is_empty":false}}','0f493056-1b26-1129-623d-c44d40b6abd1',-1);
INSERT INTO environments VALUES('01a2c62f-8286-74a8-8311-43f87b9ad3ea','default','hosted','prod','prod','{"id":"prod","uuid":"01a2c62f-8286-74a8-8311-43f87b9ad3ea","project_id":"hosted","project_uuid":"01a2c62f-8283-703b-8e0d-450d6964fb9d","env_type_id":"prod","display_name":"prod","labels":{},"status":"active","created_at":"2026-12-30T09:02:12.102645Z","updated_at":"2026-12-30T09:02:12.102645Z"}',NULL,'01a2c62f-8288-7220-8389-3002fa81d8ca','2026-12-30T09:02:12.103839Z',NULL,NULL,-1);
CREATE TABLE deployments (
    sequence         INTEGER PRIMARY KEY,
    id               TEXT NOT NULL UNIQUE,
    environment_uuid TEXT NOT NULL REFERENCES environments (uuid),
    record           TEXT NOT NULL
);
INSERT INTO deployments VALUES(1,'01a2c62f-7991-70a6-9d82-681c1484a7b2','01a2c62f-7951-73a6-9d69-089953a24b64','{"id":"01a2c62f-7991-70a6-9d82-681c1484a7b2","project_id":"shop","environment_id":"europe","environment_uuid":"01a2c62f-7951-73a6-9d69-089953a24b64","status":"succeeded","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","created_at":"2026-12-30T09:02:09.80792Z","modules":[{"module_id":"network","semantic_version":"1.0.0","module_uuid":"01a2c62f-794e-7515-8a19-0534c7fccac2","version_uuid":"01a2c62f-795f-76dd-a87b-460b9cd3cee9"}]}');
INSERT INTO deployments VALUES(2,'01a2c62f-7e61-76e5-8730-f0b84b00aaf4','01a2c62f-7e43-7075-b35f-6d4196ca23e2','{"id":"01a2c62f-7e61-76e5-8730-f0b84b00aaf4","project_id":"shop","environment_id":"asia","environment_uuid":"01a2c62f-7e43-7075-b35f-6d4196ca23e2","status":"failed","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","created_at":"2026-12-30T09:02:11.040974Z","modules":[]}');
INSERT INTO deployments VALUES(3,'01a2c62f-80ad-71e1-84d8-e0995d34ed43','01a2c62f-80ac-762d-8ab2-76ef428f9640','{"id":"01a2c62f-80ad-71e1-84d8-e0995d34ed43","project_id":"live","environment_id":"prod","environment_uuid":"01a2c62f-80ac-762d-8ab2-76ef428f9640","status":"started","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","created_at":"2026-12-30T09:02:11.629497Z","modules":[{"module_id":"files","semantic_version":"1.0.0","module_uuid":"01a2c62f-7f67-7715-b4a4-28a102f424a1","version_uuid":"01a2c62f-7f6b-73ed-8e12-ec4c16fcdf51"}],"root":"live/prod","origin":{"repository":"","root":"live/prod","workspace":"default","state":{"is_empty":true}},"calls":[{"key":"it","source":"example.com/files at v1.0.0","evidence_id":"fce6d7d501c7a2d2caa2350f2445866b6a70c35681f4fddf04ed6ed99cf82951"}]}');
INSERT INTO deployments VALUES(4,'01a2c62f-8106-7556-a91a-692907faae55','01a2c62f-80ac-762d-8ab2-76ef428f9640','{"id":"01a2c62f-8106-7556-a91a-692907faae55","project_id":"live","environment_id":"prod","environment_uuid":"01a2c62f-80ac-762d-8ab2-76ef428f9640","status":"succeeded","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","created_at":"2026-12-30T09:02:11.717637Z","modules":[{"module_id":"files","semantic_version":"1.0.0","module_uuid":"01a2c62f-7f67-7715-b4a4-28a102f424a1","version_uuid":"01a2c62f-7f6b-73ed-8e12-ec4c16fcdf51"}],"root":"live/prod","origin":{"repository":"","root":"live/prod","workspace":"default","state":{"lineage":"0f493056-1b26-1129-623d-c44d40b6abd1","is_empty":false}},"calls":[{"key":"it","source":"example.com/files at v1.0.0","evidence_id":"fce6d7d501c7a2d2caa2350f2445866b6a70c35681f4fddf04ed6ed99cf82951"}]}');
INSERT INTO deployments VALUES(5,'01a2c62f-8288-7220-8389-3002fa81d8ca','01a2c62f-8286-74a8-8311-43f87b9ad3ea','{"id":"01a2c62f-8288-7220-8389-3002fa81d8ca","project_id":"hosted","environment_id":"prod","environment_uuid":"01a2c62f-8286-74a8-8311-43f87b9ad3ea","status":"succeeded","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","created_at":"2026-12-30T09:02:12.103839Z","modules":[],"root":".","origin":{"repository":"","root":".","workspace":"default","state":{"lineage":"fa9b132c-f26c-ef84-6504-d5f60fdcc3f2","is_empty":false}}}');
CREATE TABLE deployed_versions (
    deployment_id    TEXT NOT NULL REFERENCES deployments (id),
    module_uuid      TEXT NOT NULL,
    version_uuid     TEXT NOT NULL REFERENCES versions (uuid), deployment_sequence BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (deployment_id, module_uuid, version_uuid)
);
INSERT INTO deployed_versions VALUES('01a2c62f-7991-70a6-9d82-681c1484a7b2','01a2c62f-794e-7515-8a19-0534c7fccac2','01a2c62f-795f-76dd-a87b-460b9cd3cee9',1);
INSERT INTO deployed_versions VALUES('01a2c62f-80ad-71e1-84d8-e0995d34ed43','01a2c62f-7f67-7715-b4a4-28a102f424a1','01a2c62f-7f6b-73ed-8e12-ec4c16fcdf51',3);
INSERT INTO deployed_versions VALUES('01a2c62f-8106-7556-a91a-692907faae55','01a2c62f-7f67-7715-b4a4-28a102f424a1','01a2c62f-7f6b-73ed-8e12-ec4c16fcdf51',4);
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
INSERT INTO pins VALUES(1,'01a2c62f-7ae1-7567-9390-abb5c75278ed','default','01a2c62f-7951-73a6-9d69-089953a24b64','01a2c62f-794e-7515-8a19-0534c7fccac2','01a2c62f-795f-76dd-a87b-460b9cd3cee9','active','{"id":"01a2c62f-7ae1-7567-9390-abb5c75278ed","org_id":"default","project_uuid":"01a2c62f-7943-716b-8f68-12e65d1da662","project_id":"shop","environment_uuid":"01a2c62f-7951-73a6-9d69-089953a24b64","environment_id":"europe","module_uuid":"01a2c62f-794e-7515-8a19-0534c7fccac2","version_uuid":"01a2c62f-795f-76dd-a87b-460b9cd3cee9","status":"active","resource_version":1,"activation_event_id":"01a2c62f-7ae1-7567-9390-abb625fc3d66","created_by":"617bacd3-03e7-58ba-9447-05b47802e801","created_at":"2026-12-30T09:02:10.144064Z","updated_at":"2026-12-30T09:02:10.144064Z"}');
CREATE TABLE pin_events (
    sequence         INTEGER PRIMARY KEY,
    pin_id           TEXT NOT NULL REFERENCES pins (id),
    revision         BIGINT NOT NULL,
    record           TEXT NOT NULL,
    UNIQUE (pin_id, revision)
);
INSERT INTO pin_events VALUES(1,'01a2c62f-7ae1-7567-9390-abb5c75278ed',1,'{"sequence":0,"id":"01a2c62f-7ae1-7567-9390-abb625fc3d66","pin_id":"01a2c62f-7ae1-7567-9390-abb5c75278ed","revision":0,"event_type":"created","to_status":"active","activation_event_id":"01a2c62f-7ae1-7567-9390-abb625fc3d66","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","actor_type":"user","reason":"Change freeze until January","created_at":"2026-12-30T09:02:10.144064Z"}');
INSERT INTO pin_events VALUES(2,'01a2c62f-7ae1-7567-9390-abb5c75278ed',2,'{"sequence":0,"id":"01a2c62f-7b01-734b-a42d-9d3b4c8a4b8e","pin_id":"01a2c62f-7ae1-7567-9390-abb5c75278ed","revision":0,"event_type":"note_added","from_status":"active","to_status":"active","activation_event_id":"01a2c62f-7ae1-7567-9390-abb625fc3d66","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","actor_type":"user","note":"The freeze now lasts until February","created_at":"2026-12-30T09:02:10.176162Z"}');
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
INSERT INTO support_lines VALUES('01a2c62f-794e-7515-8a19-0534c7fccac2','1.0','2099-03-31','1.0.0','Payments moves after its audit','tester','2026-12-30T09:02:10.139898Z');
INSERT INTO support_lines VALUES('01a2c62f-7d05-7541-bba3-65651ffd4a03','1.0',NULL,'1.0.1','Audit','tester','2026-12-30T09:02:11.137226Z');
CREATE TABLE version_sources (
    org              TEXT NOT NULL,
    -- `module_source` without its query, or as much of it as an index can hold.
    address          TEXT NOT NULL,
    version_uuid     TEXT NOT NULL PRIMARY KEY REFERENCES versions (uuid)
);
INSERT INTO version_sources VALUES('default','git::https://example.com/modules.git//network','01a2c62f-795f-76dd-a87b-460b9cd3cee9');
INSERT INTO version_sources VALUES('default','git::https://example.com/modules.git//network','01a2c62f-7ae6-7368-9fc7-005a6369b7d5');
INSERT INTO version_sources VALUES('default','terraform-aws-modules/vpc/aws','01a2c62f-7af6-7104-a29c-bdd4e0a74ada');
INSERT INTO version_sources VALUES('default','terraform-aws-modules/vpc/aws','01a2c62f-7af8-7113-a5aa-518cfefa4f38');
INSERT INTO version_sources VALUES('default','terraform-aws-modules/vpc/aws','01a2c62f-7af9-76d4-bf4f-7e0c57ea7579');
INSERT INTO version_sources VALUES('default','inline','01a2c62f-7afa-710c-99d2-4f874e9b48f6');
INSERT INTO version_sources VALUES('default','git::https://example.com/modules.git//network','01a2c62f-7b0f-71ae-b433-a037bd763711');
INSERT INTO version_sources VALUES('default','inline','01a2c62f-7d49-7045-bc05-d717df05f846');
INSERT INTO version_sources VALUES('default','inline','01a2c62f-7d8f-70df-a802-d4059e0af2a9');
INSERT INTO version_sources VALUES('default','git::https://example.com/files.git','01a2c62f-7f6b-73ed-8e12-ec4c16fcdf51');
INSERT INTO version_sources VALUES('default','git::https://example.com/files.git','01a2c62f-7fbe-7170-9379-7a1fff997ce8');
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
, incident TEXT);
INSERT INTO feed VALUES(1,'default','module','network',NULL,NULL,1798621329742128,'{"id":"01a2c62f-794e-7515-8a19-0535861d2e8b","type":"module.created","org_id":"default","created_at":"2026-12-30T09:02:09.742128Z","actor_name":"tester","module_id":"network"}',NULL);
INSERT INTO feed VALUES(2,'default','version','network',NULL,NULL,1798621329758740,'{"id":"01a2c62f-7960-73a3-9753-aa14a53e1d24","type":"version.published","org_id":"default","created_at":"2026-12-30T09:02:09.75874Z","actor_name":"tester","module_id":"network","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(3,'default','version','network',NULL,NULL,1798621329758740,'{"id":"01a2c62f-7960-73a3-9753-aa16353f57b9","type":"version.promoted","org_id":"default","created_at":"2026-12-30T09:02:09.75874Z","actor_name":"tester","reason":"First release","module_id":"network","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(4,'default','deployment',NULL,'01a2c62f-7943-716b-8f68-12e65d1da662','01a2c62f-7951-73a6-9d69-089953a24b64',1798621329807920,'{"id":"01a2c62f-7995-74b8-960a-9c74f65052ce","type":"deployment.succeeded","org_id":"default","created_at":"2026-12-30T09:02:09.80792Z","actor_name":"tester","environment":"shop/europe","modules":["network@1.0.0"]}',NULL);
INSERT INTO feed VALUES(5,'default','support','network',NULL,NULL,1798621330139898,'{"id":"01a2c62f-7add-7764-a12e-489e6c18d324","type":"support.started","org_id":"default","created_at":"2026-12-30T09:02:10.139898Z","actor_name":"tester","reason":"Payments moves after its audit","module_id":"network","line":"1.0","until":"2099-03-31"}',NULL);
INSERT INTO feed VALUES(6,'default','pin','network','01a2c62f-7943-716b-8f68-12e65d1da662','01a2c62f-7951-73a6-9d69-089953a24b64',1798621330144064,'{"id":"01a2c62f-7ae1-7567-9390-abb765af452a","type":"pin.created","org_id":"default","created_at":"2026-12-30T09:02:10.144064Z","actor_name":"tester","reason":"Change freeze until January","module_id":"network","semantic_version":"1.0.0","environment":"shop/europe"}',NULL);
INSERT INTO feed VALUES(7,'default','version','network',NULL,NULL,1798621330148522,'{"id":"01a2c62f-7ae7-762c-96b3-556c00b34a61","type":"version.published","org_id":"default","created_at":"2026-12-30T09:02:10.148522Z","actor_name":"tester","module_id":"network","semantic_version":"1.1.0-rc.1"}',NULL);
INSERT INTO feed VALUES(8,'default','module','vpc',NULL,NULL,1798621330163860,'{"id":"01a2c62f-7af4-702b-ac90-69c1879d082c","type":"module.created","org_id":"default","created_at":"2026-12-30T09:02:10.16386Z","actor_name":"tester","module_id":"vpc"}',NULL);
INSERT INTO feed VALUES(9,'default','version','vpc',NULL,NULL,1798621330163860,'{"id":"01a2c62f-7af7-7616-92f3-5c965ad88417","type":"version.published","org_id":"default","created_at":"2026-12-30T09:02:10.16386Z","actor_name":"tester","module_id":"vpc","semantic_version":"1.0.1"}',NULL);
INSERT INTO feed VALUES(10,'default','version','vpc',NULL,NULL,1798621330163860,'{"id":"01a2c62f-7af7-7616-92f3-5c9866cab9bd","type":"version.defective","org_id":"default","created_at":"2026-12-30T09:02:10.16386Z","actor_name":"tester","reason":"Opens port 22","module_id":"vpc","semantic_version":"1.0.1","affected_environments":[],"unknown_environments":1}','defective');
INSERT INTO feed VALUES(11,'default','version','vpc',NULL,NULL,1798621330163860,'{"id":"01a2c62f-7af9-76d4-bf4f-7e092bc388f1","type":"version.published","org_id":"default","created_at":"2026-12-30T09:02:10.16386Z","actor_name":"tester","module_id":"vpc","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(12,'default','version','vpc',NULL,NULL,1798621330163860,'{"id":"01a2c62f-7af9-76d4-bf4f-7e0b4e63321f","type":"version.promoted","org_id":"default","created_at":"2026-12-30T09:02:10.16386Z","actor_name":"tester","reason":"CHG-1042","module_id":"vpc","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(13,'default','version','vpc',NULL,NULL,1798621330163860,'{"id":"01a2c62f-7afa-710c-99d2-4f82ec0051d2","type":"version.published","org_id":"default","created_at":"2026-12-30T09:02:10.16386Z","actor_name":"tester","module_id":"vpc","semantic_version":"1.1.0"}',NULL);
INSERT INTO feed VALUES(14,'default','version','vpc',NULL,NULL,1798621330163860,'{"id":"01a2c62f-7afa-710c-99d2-4f84a88282ab","type":"version.deprecated","org_id":"default","created_at":"2026-12-30T09:02:10.16386Z","actor_name":"tester","reason":"CHG-1042","module_id":"vpc","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(15,'default','version','vpc',NULL,NULL,1798621330163860,'{"id":"01a2c62f-7afa-710c-99d2-4f86f7585b91","type":"version.promoted","org_id":"default","created_at":"2026-12-30T09:02:10.16386Z","actor_name":"tester","reason":"CHG-1042","module_id":"vpc","semantic_version":"1.1.0"}',NULL);
INSERT INTO feed VALUES(16,'default','version','vpc',NULL,NULL,1798621330163860,'{"id":"01a2c62f-7afb-7203-801a-54c978c49e5e","type":"version.published","org_id":"default","created_at":"2026-12-30T09:02:10.16386Z","actor_name":"tester","module_id":"vpc","semantic_version":"1.2.0-rc.1"}',NULL);
INSERT INTO feed VALUES(17,'default','pin','network','01a2c62f-7943-716b-8f68-12e65d1da662','01a2c62f-7951-73a6-9d69-089953a24b64',1798621330176162,'{"id":"01a2c62f-7b03-768a-bbc1-fcef20cb6761","type":"pin.noted","org_id":"default","created_at":"2026-12-30T09:02:10.176162Z","actor_name":"tester","reason":"The freeze now lasts until February","module_id":"network","semantic_version":"1.0.0","environment":"shop/europe"}',NULL);
INSERT INTO feed VALUES(18,'default','version','network',NULL,NULL,1798621330189805,'{"id":"01a2c62f-7b0f-71ae-b433-a0366802de4f","type":"version.deprecated","org_id":"default","created_at":"2026-12-30T09:02:10.189805Z","actor_name":"tester","reason":"The candidate ran in staging for a week","module_id":"network","semantic_version":"1.1.0-rc.1"}',NULL);
INSERT INTO feed VALUES(19,'default','version','network',NULL,NULL,1798621330189805,'{"id":"01a2c62f-7b0f-71ae-b433-a0394403dd43","type":"version.published","org_id":"default","created_at":"2026-12-30T09:02:10.189805Z","actor_name":"tester","module_id":"network","semantic_version":"1.1.0"}',NULL);
INSERT INTO feed VALUES(20,'default','version','network',NULL,NULL,1798621330211375,'{"id":"01a2c62f-7b24-76c1-8608-b573fddcbeef","type":"version.deprecated","org_id":"default","created_at":"2026-12-30T09:02:10.211375Z","actor_name":"tester","reason":"Approved for all environments","module_id":"network","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(21,'default','version','network',NULL,NULL,1798621330211375,'{"id":"01a2c62f-7b24-76c1-8608-b575b980f03a","type":"version.promoted","org_id":"default","created_at":"2026-12-30T09:02:10.211375Z","actor_name":"tester","reason":"Approved for all environments","module_id":"network","semantic_version":"1.1.0"}',NULL);
INSERT INTO feed VALUES(22,'default','module','bucket',NULL,NULL,1798621330693021,'{"id":"01a2c62f-7d05-7541-bba3-65664f9c68b0","type":"module.created","org_id":"default","created_at":"2026-12-30T09:02:10.693021Z","actor_name":"tester","module_id":"bucket"}',NULL);
INSERT INTO feed VALUES(23,'default','module','retired',NULL,NULL,1798621330725714,'{"id":"01a2c62f-7d26-77b5-8fc0-d21e2dbbd44b","type":"module.created","org_id":"default","created_at":"2026-12-30T09:02:10.725714Z","actor_name":"tester","module_id":"retired"}',NULL);
INSERT INTO feed VALUES(24,'default','version','bucket',NULL,NULL,1798621330759661,'{"id":"01a2c62f-7d4a-7041-9d4c-d5e35ac0591b","type":"version.published","org_id":"default","created_at":"2026-12-30T09:02:10.759661Z","actor_name":"tester","module_id":"bucket","semantic_version":"1.0.0+build"}',NULL);
INSERT INTO feed VALUES(25,'default','version','bucket',NULL,NULL,1798621330795015,'{"id":"01a2c62f-7d6d-77db-83f3-6a6ce545edac","type":"version.promoted","org_id":"default","created_at":"2026-12-30T09:02:10.795015Z","actor_name":"tester","reason":"Ready","module_id":"bucket","semantic_version":"1.0.0+build"}',NULL);
INSERT INTO feed VALUES(26,'default','version','bucket',NULL,NULL,1798621330829734,'{"id":"01a2c62f-7d8f-70df-a802-d407263edfa9","type":"version.published","org_id":"default","created_at":"2026-12-30T09:02:10.829734Z","actor_name":"tester","module_id":"bucket","semantic_version":"1.0.1"}',NULL);
INSERT INTO feed VALUES(27,'default','version','bucket',NULL,NULL,1798621330864617,'{"id":"01a2c62f-7db3-7310-86ca-829020a13e4d","type":"version.deprecated","org_id":"default","created_at":"2026-12-30T09:02:10.864617Z","actor_name":"tester","reason":"Ready","module_id":"bucket","semantic_version":"1.0.0+build"}',NULL);
INSERT INTO feed VALUES(28,'default','version','bucket',NULL,NULL,1798621330864617,'{"id":"01a2c62f-7db3-7310-86ca-8292f23061ed","type":"version.promoted","org_id":"default","created_at":"2026-12-30T09:02:10.864617Z","actor_name":"tester","reason":"Ready","module_id":"bucket","semantic_version":"1.0.1"}',NULL);
INSERT INTO feed VALUES(29,'default','version','bucket',NULL,NULL,1798621330899901,'{"id":"01a2c62f-7dd7-714e-975a-9b64c3f675b4","type":"version.defective","org_id":"default","created_at":"2026-12-30T09:02:10.899901Z","actor_name":"tester","reason":"Leaks","module_id":"bucket","semantic_version":"1.0.0+build","affected_environments":[],"unknown_environments":1}','defective');
INSERT INTO feed VALUES(30,'default','module','retired',NULL,NULL,1798621330936376,'{"id":"01a2c62f-7df9-706a-b0c1-64b760e971e9","type":"module.archived","org_id":"default","created_at":"2026-12-30T09:02:10.936376Z","actor_name":"tester","reason":"Unused","module_id":"retired"}',NULL);
INSERT INTO feed VALUES(31,'default','deployment',NULL,'01a2c62f-7943-716b-8f68-12e65d1da662','01a2c62f-7e43-7075-b35f-6d4196ca23e2',1798621331040974,'{"id":"01a2c62f-7e62-703d-a984-9b64eb578ae2","type":"deployment.failed","org_id":"default","created_at":"2026-12-30T09:02:11.040974Z","actor_name":"tester","environment":"shop/asia"}',NULL);
INSERT INTO feed VALUES(32,'default','token',NULL,NULL,NULL,1798621331072805,'{"id":"01a2c62f-7e80-705d-9e89-4a0fa44b4e67","type":"token.created","org_id":"default","created_at":"2026-12-30T09:02:11.072805Z","actor_name":"tester","token_name":"scoped"}',NULL);
INSERT INTO feed VALUES(33,'default','token',NULL,NULL,NULL,1798621331105417,'{"id":"01a2c62f-7ea1-76da-81d5-6f3cda52c88c","type":"token.rotated","org_id":"default","created_at":"2026-12-30T09:02:11.105417Z","actor_name":"tester","until":"2027-03-30T09:02:11.105367Z","token_name":"scoped"}',NULL);
INSERT INTO feed VALUES(34,'default','support','bucket',NULL,NULL,1798621331137226,'{"id":"01a2c62f-7ec3-7247-b8d2-a904ea8afd52","type":"support.started","org_id":"default","created_at":"2026-12-30T09:02:11.137226Z","actor_name":"tester","reason":"Audit","module_id":"bucket","line":"1.0"}',NULL);
INSERT INTO feed VALUES(35,'default','token',NULL,NULL,NULL,1798621331169252,'{"id":"01a2c62f-7ee1-7767-b52c-38638063e4b6","type":"token.created","org_id":"default","created_at":"2026-12-30T09:02:11.169252Z","actor_name":"tester","token_name":"owner"}',NULL);
INSERT INTO feed VALUES(36,'default','trust',NULL,NULL,NULL,1798621331203278,'{"id":"01a2c62f-7f03-749f-a723-0ea050f7df30","type":"trust.created","org_id":"default","created_at":"2026-12-30T09:02:11.203278Z","actor_name":"tester","trust_name":"jobs"}',NULL);
INSERT INTO feed VALUES(37,'default','module','files',NULL,NULL,1798621331303150,'{"id":"01a2c62f-7f67-7715-b4a4-28a283895793","type":"module.created","org_id":"default","created_at":"2026-12-30T09:02:11.30315Z","actor_name":"tester","module_id":"files"}',NULL);
INSERT INTO feed VALUES(38,'default','version','files',NULL,NULL,1798621331306157,'{"id":"01a2c62f-7f6c-701c-8e8f-55cd9a41ccc7","type":"version.published","org_id":"default","created_at":"2026-12-30T09:02:11.306157Z","actor_name":"tester","module_id":"files","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(39,'default','version','files',NULL,NULL,1798621331306157,'{"id":"01a2c62f-7f6c-701c-8e8f-55cf4695328c","type":"version.promoted","org_id":"default","created_at":"2026-12-30T09:02:11.306157Z","actor_name":"tester","reason":"Next","module_id":"files","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(40,'default','version','files',NULL,NULL,1798621331389088,'{"id":"01a2c62f-7fbf-7255-b82d-d923b9c95c48","type":"version.published","org_id":"default","created_at":"2026-12-30T09:02:11.389088Z","actor_name":"tester","module_id":"files","semantic_version":"1.1.0"}',NULL);
INSERT INTO feed VALUES(41,'default','version','files',NULL,NULL,1798621331389088,'{"id":"01a2c62f-7fbf-7255-b82d-d9258123294d","type":"version.deprecated","org_id":"default","created_at":"2026-12-30T09:02:11.389088Z","actor_name":"tester","reason":"Next","module_id":"files","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(42,'default','version','files',NULL,NULL,1798621331389088,'{"id":"01a2c62f-7fc0-77cf-96a4-a36adde8bf24","type":"version.promoted","org_id":"default","created_at":"2026-12-30T09:02:11.389088Z","actor_name":"tester","reason":"Next","module_id":"files","semantic_version":"1.1.0"}',NULL);
INSERT INTO feed VALUES(43,'default','version','files',NULL,NULL,1798621331429458,'{"id":"01a2c62f-7fe6-7338-bbda-b9db9a2eabb7","type":"version.deprecated","org_id":"default","created_at":"2026-12-30T09:02:11.429458Z","actor_name":"tester","reason":"Slow","module_id":"files","semantic_version":"1.1.0"}',NULL);
INSERT INTO feed VALUES(44,'default','version','files',NULL,NULL,1798621331429458,'{"id":"01a2c62f-7fe7-739e-9b9e-6951210369af","type":"version.restored","org_id":"default","created_at":"2026-12-30T09:02:11.429458Z","actor_name":"tester","reason":"Slow","module_id":"files","semantic_version":"1.0.0","rolled_back_from":"1.1.0"}','rollback');
INSERT INTO feed VALUES(45,'default','deployment',NULL,'01a2c62f-80a8-7344-a182-09d0bc8535e7','01a2c62f-80ac-762d-8ab2-76ef428f9640',1798621331717637,'{"id":"01a2c62f-8109-7202-9a05-dd455d8e89b9","type":"deployment.succeeded","org_id":"default","created_at":"2026-12-30T09:02:11.717637Z","actor_name":"tester","environment":"live/prod","modules":["files@1.0.0"]}',NULL);
INSERT INTO feed VALUES(46,'default','deployment',NULL,'01a2c62f-8283-703b-8e0d-450d6964fb9d','01a2c62f-8286-74a8-8311-43f87b9ad3ea',1798621332103839,'{"id":"01a2c62f-8289-7734-b75e-9a3aa0edf7dc","type":"deployment.succeeded","org_id":"default","created_at":"2026-12-30T09:02:12.103839Z","actor_name":"tester","environment":"hosted/prod"}',NULL);
INSERT INTO feed VALUES(47,'default','token',NULL,NULL,NULL,1798621332439213,'{"id":"01a2c62f-83d7-7788-9201-25e0ebb26aa1","type":"token.created","org_id":"default","created_at":"2026-12-30T09:02:12.439213Z","actor_name":"tester","token_name":"reader"}',NULL);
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
    holder           TEXT, disabled_at TEXT,
    PRIMARY KEY (org, name)
);
INSERT INTO webhooks VALUES('default','never','http://127.0.0.1:9/hook','whsec_MjhjNDI0NjMwMTNiMWJlZTViYzIwZWM1ODY5NzNhOGJlNDIwNTE0YmQzNDNiNjNjOGUyMTZjM2ViNjE4NWJiNA==','json','["token.deleted"]','2026-12-30T09:02:11.775038Z',45,NULL,0,NULL,NULL,0,NULL,NULL);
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
CREATE TABLE repository_aliases (
    module_uuid      TEXT NOT NULL REFERENCES modules (uuid),
    repository       TEXT NOT NULL,
    PRIMARY KEY (module_uuid, repository)
);
CREATE TABLE package_chunks (
    org              TEXT NOT NULL,
    sha256           TEXT NOT NULL,
    size             BIGINT NOT NULL,
    content          BLOB NOT NULL,
    PRIMARY KEY (org, sha256)
);
INSERT INTO package_chunks VALUES('default','431a5eee264a11c2d674a0f264cad96227ad9c75f5171c62a9f045d07eb5f9fb',51,X'1f8b08000000000000ff2b4a2dce2f2d4a4e55502a492d2a4a4ccb2fca8d4f492c49545250ca2c5152a856c8cc2b282d51b0555032d433d0335052a8e502000c947c7533000000');
INSERT INTO package_chunks VALUES('default','88c625faa44a6187b789fdde9acaf7c480448d69e772b5a93306dc382d7a9ae0',51,X'1f8b08000000000000ff2b4a2dce2f2d4a4e55502a492d2a4a4ccb2fca8d4f492c49545250ca2c5152a856c8cc2b282d51b0555032d433d4335052a8e50200b89f0bd333000000');
CREATE TABLE packages (
    org              TEXT NOT NULL,
    id               TEXT NOT NULL,
    -- JSON, compressed.
    listing          BLOB NOT NULL,
    PRIMARY KEY (org, id)
);
INSERT INTO packages VALUES('default','290b0b07cf490c46fe34687ad27b6fdeb079c1bc9536f03499e97a4a85c5157d',X'1f8b08000000000000ff1dca410e82301005d0bbfc7563e8d869d35ec5b818da99d0a868800d12ee6ee25bbf03ad2f5ab7f7b2a3000ed69fbaa2dc0e7c649b50f0923e5f3683c3a3cf0de53fe0b0f6afa2b0775827218e2808572facaa1483785fa9c51464308aa14acb912849cb35b1b14fbe46926c43e036241dd9b28d38efe70faad66e6791000000');
INSERT INTO packages VALUES('default','9d34c02e7533ac00caa60cc3856d3994909aac47aa4674798f4cf1f8b00090c7',X'1f8b08000000000000ff1dca4d0ec2201006d0bb7c6b6228bf0357312ea60ca444ada674a34def6ee25bbf03d2b75af6d7f64106145a7fd4817c3df0e67d41c693fb7ad91b14ee7d15e4ff80c2e8df8aec2785b1b0f10119442518df989de330519c23a5265213176eb138d2ce9184546334b3e764ad0e522c19899cb86a9cb7f307e6129dbd91000000');
CREATE TABLE evidence (
    org              TEXT NOT NULL,
    id               TEXT NOT NULL,
    record           TEXT NOT NULL,
    PRIMARY KEY (org, id)
);
INSERT INTO evidence VALUES('default','fce6d7d501c7a2d2caa2350f2445866b6a70c35681f4fddf04ed6ed99cf82951','{"source":{"package":"example.com/files","is_registry":false,"directory":"","reference":"v1.0.0","commit":"7c40a9a137a43939e3764f9b68a01f5647e37ae6"},"files":{"main.tf":"431a5eee264a11c2d674a0f264cad962"},"digest":"sha256:bb70ed17608701e927513ae87de30ab008eef64da788d359de86f0a3770d4e11","is_local":false,"is_reused":false,"foreign_files":[]}');
CREATE TABLE version_keys (
    org              TEXT NOT NULL,
    content_key      TEXT NOT NULL,
    version_uuid     TEXT NOT NULL REFERENCES versions (uuid),
    directory        TEXT NOT NULL,
    PRIMARY KEY (org, content_key, version_uuid, directory)
);
INSERT INTO version_keys VALUES('default','commit 4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10','01a2c62f-795f-76dd-a87b-460b9cd3cee9','');
INSERT INTO version_keys VALUES('default','commit 4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10','01a2c62f-7ae6-7368-9fc7-005a6369b7d5','');
INSERT INTO version_keys VALUES('default','commit 4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10','01a2c62f-7b0f-71ae-b433-a037bd763711','');
INSERT INTO version_keys VALUES('default','file 431a5eee264a11c2d674a0f264cad962','01a2c62f-7f6b-73ed-8e12-ec4c16fcdf51','');
INSERT INTO version_keys VALUES('default','file 88c625faa44a6187b789fdde9acaf7c4','01a2c62f-7fbe-7170-9379-7a1fff997ce8','');
CREATE TABLE holdings (
    environment_uuid TEXT NOT NULL PRIMARY KEY REFERENCES environments (uuid),
    record           TEXT NOT NULL
);
INSERT INTO holdings VALUES('01a2c62f-7951-73a6-9d69-089953a24b64','{"states":[{"calls":[{"key":"*","module_uuid":"01a2c62f-794e-7515-8a19-0534c7fccac2","version_uuid":"01a2c62f-795f-76dd-a87b-460b9cd3cee9"}],"open_applies":[]}],"succeeded_at":"2026-12-30T09:02:09.80792Z"}');
INSERT INTO holdings VALUES('01a2c62f-7e43-7075-b35f-6d4196ca23e2','{"states":[{"calls":[],"open_applies":[{"id":"01a2c62f-7e61-76e5-8730-f0b84b00aaf4","calls":[{"key":"*"}]}]}]}');
INSERT INTO holdings VALUES('01a2c62f-80ac-762d-8ab2-76ef428f9640','{"states":[{"origin":{"repository":"","root":"live/prod","workspace":"default","state":{"lineage":"0f493056-1b26-1129-623d-c44d40b6abd1","is_empty":false}},"calls":[{"key":"it","source":"example.com/files at v1.0.0","evidence_id":"fce6d7d501c7a2d2caa2350f2445866b6a70c35681f4fddf04ed6ed99cf82951"}],"open_applies":[]}],"succeeded_at":"2026-12-30T09:02:11.717637Z"}');
INSERT INTO holdings VALUES('01a2c62f-8286-74a8-8311-43f87b9ad3ea','{"states":[{"origin":{"repository":"","root":".","workspace":"default","state":{"lineage":"fa9b132c-f26c-ef84-6504-d5f60fdcc3f2","is_empty":false}},"calls":[],"open_applies":[]}],"succeeded_at":"2026-12-30T09:02:12.103839Z"}');
CREATE TABLE held_versions (
    environment_uuid TEXT NOT NULL REFERENCES environments (uuid),
    module_uuid      TEXT NOT NULL,
    version_uuid     TEXT NOT NULL REFERENCES versions (uuid),
    -- 0 if only an apply that has not succeeded has it.
    is_applied       BIGINT NOT NULL,
    PRIMARY KEY (environment_uuid, module_uuid, version_uuid)
);
INSERT INTO held_versions VALUES('01a2c62f-7951-73a6-9d69-089953a24b64','01a2c62f-794e-7515-8a19-0534c7fccac2','01a2c62f-795f-76dd-a87b-460b9cd3cee9',1);
INSERT INTO held_versions VALUES('01a2c62f-80ac-762d-8ab2-76ef428f9640','01a2c62f-7f67-7715-b4a4-28a102f424a1','01a2c62f-7f6b-73ed-8e12-ec4c16fcdf51',1);
CREATE TABLE held_unknown_modules (
    environment_uuid TEXT NOT NULL REFERENCES environments (uuid),
    module_uuid      TEXT NOT NULL,
    PRIMARY KEY (environment_uuid, module_uuid)
);
CREATE TABLE held_keys (
    environment_uuid TEXT NOT NULL REFERENCES environments (uuid),
    call_key         TEXT NOT NULL,
    PRIMARY KEY (environment_uuid, call_key)
);
INSERT INTO held_keys VALUES('01a2c62f-80ac-762d-8ab2-76ef428f9640','first commit 7c40a9a137a43939e3764f9b68a01f5647e37ae6');
INSERT INTO held_keys VALUES('01a2c62f-80ac-762d-8ab2-76ef428f9640','first digest sha256:bb70ed17608701e927513ae87de30ab008eef64da788d359de86f0a3770d4e11');
INSERT INTO held_keys VALUES('01a2c62f-80ac-762d-8ab2-76ef428f9640','first file 431a5eee264a11c2d674a0f264cad962');
INSERT INTO held_keys VALUES('01a2c62f-80ac-762d-8ab2-76ef428f9640','first place d66a1e566f9a76128a3e53349f71d7727e4e1c6367ad62018512d5fd88490243');
CREATE TABLE scans (
    org              TEXT NOT NULL,
    repository       TEXT NOT NULL,
    roots            BIGINT NOT NULL,
    scanned_at       TEXT NOT NULL,
    PRIMARY KEY (org, repository)
);
INSERT INTO scans VALUES('default','roots',1,'2026-12-30T09:02:11.754009Z');
CREATE TABLE scanned_sources (
    org              TEXT NOT NULL,
    repository       TEXT NOT NULL,
    source_number    BIGINT NOT NULL,
    evidence         TEXT,
    problem          TEXT,
    sites            TEXT NOT NULL,
    PRIMARY KEY (org, repository, source_number)
);
INSERT INTO scanned_sources VALUES('default','roots',0,'{"source":{"package":"example.com/files","is_registry":false,"directory":"","reference":"v1.0.0"},"files":{},"is_local":false,"is_reused":false,"foreign_files":[]}',NULL,'[{"root":"live/prod","file":"live/prod/main.tf","line":1}]');
CREATE TABLE trusts (
    org              TEXT NOT NULL,
    name             TEXT NOT NULL,
    uuid             TEXT NOT NULL UNIQUE,
    issuer           TEXT NOT NULL,
    record           TEXT NOT NULL,
    PRIMARY KEY (org, name)
);
INSERT INTO trusts VALUES('default','jobs','cd34e147-e06d-4a99-8227-bd36fc93e90e','https://ci.example.com','{"name":"jobs","org_id":"default","uuid":"cd34e147-e06d-4a99-8227-bd36fc93e90e","issuer":"https://ci.example.com","audience":"us","claims":{"id":"1"},"permissions":["deployment_write"],"project":"shop","environment":"{environment}","modules":[],"registry_gate":"protect","created_at":"2026-12-30T09:02:11.201122517Z"}');
CREATE TABLE login_codes (
    code_hash        TEXT NOT NULL PRIMARY KEY,
    session_hash     TEXT NOT NULL,
    challenge        TEXT NOT NULL,
    redirect_uri     TEXT NOT NULL,
    ends_at          BIGINT NOT NULL
);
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
CREATE INDEX versions_by_module ON versions (module_uuid, sequence);
CREATE INDEX version_sources_by_address ON version_sources (org, address);
CREATE INDEX deployed_versions_by_version ON deployed_versions (version_uuid, deployment_sequence);
CREATE INDEX feed_in_order ON feed (org, sequence);
CREATE INDEX feed_by_time ON feed (org, reached_at, sequence);
CREATE INDEX feed_by_module ON feed (org, module_id, sequence) WHERE module_id IS NOT NULL;
CREATE INDEX feed_by_project ON feed (project_uuid, sequence) WHERE project_uuid IS NOT NULL;
CREATE INDEX tokens_by_previous_hash ON tokens (previous_hash);
CREATE INDEX held_versions_by_module ON held_versions (module_uuid, version_uuid);
CREATE INDEX held_keys_by_key ON held_keys (call_key);
CREATE INDEX environments_by_lineage ON environments (state_lineage);
CREATE INDEX tokens_to_discard ON tokens (discard_at);
CREATE INDEX feed_by_incident ON feed (org, incident, sequence) WHERE incident IS NOT NULL;
CREATE INDEX versions_by_number ON versions (module_uuid, sort_key);
COMMIT;
