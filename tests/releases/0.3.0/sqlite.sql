PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE octl_store (uuid TEXT NOT NULL, schema_version BIGINT NOT NULL);
INSERT INTO octl_store VALUES('207b6ae0-f4bd-4c05-863b-9895afadf7dd',13);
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
INSERT INTO resource_types VALUES('default','network','{"id":"network","description":"A private network","output_schema":{},"module_contract":{"properties":{"module_params":{"required":["cidr"]}},"type":"object"},"is_developer_accessible":true}','active',1,'2026-12-30T10:19:23.334429Z','{}');
INSERT INTO resource_types VALUES('default','terraform-module','{"id":"terraform-module","output_schema":{},"is_developer_accessible":true}','active',1,'2026-12-30T10:19:23.801227Z','{}');
INSERT INTO resource_types VALUES('default','any','{"id":"any","output_schema":{},"is_developer_accessible":true}','active',1,'2026-12-30T10:19:24.244755Z','{}');
CREATE TABLE module_providers (
    org              TEXT NOT NULL,
    name             TEXT NOT NULL,
    settings         TEXT NOT NULL,
    created_at       TEXT NOT NULL,
    PRIMARY KEY (org, name)
);
INSERT INTO module_providers VALUES('default','aws.europe','{"source":"hashicorp/aws","version_constraint":"~> 6.0","configuration":{"region":"eu-west-1"}}','2026-12-30T10:19:23.793954Z');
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
INSERT INTO modules VALUES('01a2c676-2d53-72c1-bc49-d06abcc6b19d','default','network','network','{"display_name":"Network","description":"","tags":{"team":"platform"}}','active',3,'01a2c676-2f46-71eb-99cd-620bb77982fc','01a2c676-2d65-729d-9989-579616da673b','01a2c676-2f46-71eb-99cd-620bb77982fc',2,'2026-12-30T10:19:23.347016Z','{}','01a2c676-2d65-729d-9989-579616da673b','[]');
INSERT INTO modules VALUES('01a2c676-2f19-7707-baaf-78995644c203','default','vpc','terraform-module','{"display_name":"vpc","description":"","tags":{}}','active',3,'01a2c676-2f1f-7223-9213-7b1ef3cb3d86','01a2c676-2f1e-7412-81d9-b936b799ebb1','01a2c676-2f1f-7223-9213-7b1ef3cb3d86',2,'2026-12-30T10:19:23.801227Z','{}','01a2c676-2f1e-7412-81d9-b936b799ebb1','[]');
INSERT INTO modules VALUES('01a2c676-30eb-7214-b893-043c5fa02fdb','default','bucket','any','{"display_name":"bucket","description":"","tags":{"für":"alle"}}','active',3,'01a2c676-3162-73b2-80eb-9ec785341506','01a2c676-3127-74b3-a17a-681a0ec8d7ae','01a2c676-3162-73b2-80eb-9ec785341506',2,'2026-12-30T10:19:24.267259Z','{}','01a2c676-3127-74b3-a17a-681a0ec8d7ae','[]');
INSERT INTO modules VALUES('01a2c676-3108-73ed-ba65-793fbb38ed78','default','retired','any','{"display_name":"retired","description":"","tags":{"für":"alle"}}','archived',2,NULL,NULL,NULL,0,'2026-12-30T10:19:24.295825Z','{"archived_at":"2026-12-30T10:19:24.473337Z","archived_by":"617bacd3-03e7-58ba-9447-05b47802e801","archive_reason":"Unused"}',NULL,'[]');
INSERT INTO modules VALUES('01a2c676-331c-7336-9526-514312a40a83','default','files','terraform-module','{"display_name":"files","description":"","tags":{}}','active',4,'01a2c676-3321-73a6-abd4-1e58086adf45','01a2c676-336d-7392-847b-1a8804755b04','01a2c676-3321-73a6-abd4-1e58086adf45',2,'2026-12-30T10:19:24.828502Z','{}','01a2c676-336d-7392-847b-1a8804755b04','[{"semantic_version":"1.1.0","at":"2026-12-30T10:19:24.945446Z"}]');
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
INSERT INTO catalogue_events VALUES(1,'default','module 01a2c676-3108-73ed-ba65-793fbb38ed78','module.archived','617bacd3-03e7-58ba-9447-05b47802e801','tester','Unused','2026-12-30T10:19:24.473337Z');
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
INSERT INTO versions VALUES(1,'01a2c676-2d65-729d-9989-579616da673b','01a2c676-2d53-72c1-bc49-d06abcc6b19d','1.0.0','v1','deprecated',3,'','4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-30T10:19:23.365137Z','superseded',NULL,NULL,'001100100010~ ');
INSERT INTO versions VALUES(2,'01a2c676-2f1b-775f-843c-0d9a62941bd7','01a2c676-2f19-7707-baaf-78995644c203','1.0.1','managed','defective',2,'','6.0.1','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-30T10:19:23.801227Z',NULL,NULL,NULL,'001100100011~ ');
INSERT INTO versions VALUES(3,'01a2c676-2f1e-7412-81d9-b936b799ebb1','01a2c676-2f19-7707-baaf-78995644c203','1.0.0','v1','deprecated',3,'','6.0.0','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-30T10:19:23.801227Z','superseded',NULL,NULL,'001100100010~ ');
INSERT INTO versions VALUES(4,'01a2c676-2f1f-7223-9213-7b1ef3cb3d86','01a2c676-2f19-7707-baaf-78995644c203','1.1.0','managed','default',2,'','6.1.0','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-30T10:19:23.801227Z',NULL,NULL,NULL,'001100110010~ ');
INSERT INTO versions VALUES(5,'01a2c676-2f21-77f5-b04f-e5860663a625','01a2c676-2f19-7707-baaf-78995644c203','1.2.0-rc.1','managed','proposed',1,'','','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-30T10:19:23.801227Z',NULL,NULL,NULL,'0011001200101rc!00011 ');
INSERT INTO versions VALUES(6,'01a2c676-2f25-76d4-b8b7-8575a6fdcb07','01a2c676-2d53-72c1-bc49-d06abcc6b19d','1.1.0-rc.1','managed','deprecated',2,'','4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-30T10:19:23.811999Z','never_promoted',NULL,NULL,'0011001100101rc!00011 ');
INSERT INTO versions VALUES(7,'01a2c676-2f46-71eb-99cd-620bb77982fc','01a2c676-2d53-72c1-bc49-d06abcc6b19d','1.1.0','managed','default',2,'','4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10','Turns on flow logs.','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-30T10:19:23.844074Z',NULL,NULL,NULL,'001100110010~ ');
INSERT INTO versions VALUES(8,'01a2c676-3127-74b3-a17a-681a0ec8d7ae','01a2c676-30eb-7214-b893-043c5fa02fdb','1.0.0+build','v1','defective',4,'','','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-30T10:19:24.324911Z',NULL,NULL,NULL,'001100100010~ build');
INSERT INTO versions VALUES(9,'01a2c676-3162-73b2-80eb-9ec785341506','01a2c676-30eb-7214-b893-043c5fa02fdb','1.0.1','managed','default',2,'','','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-30T10:19:24.384736Z',NULL,NULL,NULL,'001100100011~ ');
INSERT INTO versions VALUES(10,'01a2c676-3321-73a6-abd4-1e58086adf45','01a2c676-331c-7336-9526-514312a40a83','1.0.0','v1','default',4,'sha256:bb70ed17608701e927513ae87de30ab008eef64da788d359de86f0a3770d4e11','98ff7b5671c56c72ac0f70fc9084a90e05dbfc47','- 1.0.0','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-30T10:19:24.831497Z',NULL,'{"name":"v1.0.0","committed_at":"2026-12-30T10:19:24Z"}','290b0b07cf490c46fe34687ad27b6fdeb079c1bc9536f03499e97a4a85c5157d','001100100010~ ');
INSERT INTO versions VALUES(11,'01a2c676-336d-7392-847b-1a8804755b04','01a2c676-331c-7336-9526-514312a40a83','1.1.0','managed','deprecated',3,'sha256:a4e24d34c08f34227f8fd0f4814e6d852c7029d532fad1f81188d32958f8b55e','79119af18b248d02d650ad2db2d9642644142910','- 1.1.0','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-30T10:19:24.907569Z','rolled_back','{"name":"v1.1.0","committed_at":"2026-12-30T10:19:24Z"}','9d34c02e7533ac00caa60cc3856d3994909aac47aa4674798f4cf1f8b00090c7','001100110010~ ');
CREATE TABLE version_contents (
    version_uuid     TEXT NOT NULL PRIMARY KEY REFERENCES versions (uuid),
    content          TEXT NOT NULL
);
INSERT INTO version_contents VALUES('01a2c676-2d65-729d-9989-579616da673b','{"module_source":"git::https://example.com/modules.git//network?ref=4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","module_inputs":{},"module_params":{"cidr":{"type":"string"}},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2c676-2f1b-775f-843c-0d9a62941bd7','{"module_source":"terraform-aws-modules/vpc/aws","module_inputs":{},"module_params":{},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2c676-2f1e-7412-81d9-b936b799ebb1','{"module_source":"terraform-aws-modules/vpc/aws","module_inputs":{},"module_params":{},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2c676-2f1f-7223-9213-7b1ef3cb3d86','{"module_source":"terraform-aws-modules/vpc/aws","module_inputs":{},"module_params":{},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2c676-2f21-77f5-b04f-e5860663a625','{"module_source":"inline","module_source_code":"output \"id\" { value = \"vpc\" }","module_inputs":{},"module_params":{},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2c676-2f25-76d4-b8b7-8575a6fdcb07','{"module_source":"git::https://example.com/modules.git//network?ref=4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","module_inputs":{"flow_logs":true},"module_params":{"cidr":{"type":"string"}},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2c676-2f46-71eb-99cd-620bb77982fc','{"module_source":"git::https://example.com/modules.git//network?ref=4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","module_inputs":{"flow_logs":true},"module_params":{"cidr":{"type":"string"}},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2c676-3127-74b3-a17a-681a0ec8d7ae','{"module_source":"inline","module_source_code":"# é $${x} \\ ''\n","module_inputs":{"big":18446744073709551615,"half":0.5},"module_params":{},"provider_mapping":{},"dependencies":{"a":{"type":"any"}},"coprovisioned":[{"type":"any"}],"output_schema":{}}');
INSERT INTO version_contents VALUES('01a2c676-3162-73b2-80eb-9ec785341506','{"module_source":"inline","module_source_code":"# é $${x} \\ ''\n","module_inputs":{"big":18446744073709551615,"half":0.5},"module_params":{},"provider_mapping":{},"dependencies":{"a":{"type":"any"}},"coprovisioned":[{"type":"any"}],"output_schema":{}}');
INSERT INTO version_contents VALUES('01a2c676-3321-73a6-abd4-1e58086adf45','{"module_source":"git::https://example.com/files.git?ref=98ff7b5671c56c72ac0f70fc9084a90e05dbfc47","module_inputs":{},"module_params":{},"provider_mapping":{},"dependencies":{},"coprovisioned":[],"output_schema":{"properties":{},"type":"object"}}');
INSERT INTO version_contents VALUES('01a2c676-336d-7392-847b-1a8804755b04','{"module_source":"git::https://example.com/files.git?ref=79119af18b248d02d650ad2db2d9642644142910","module_inputs":{},"module_params":{},"provider_mapping":{},"dependencies":{},"coprovisioned":[],"output_schema":{"properties":{},"type":"object"}}');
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
INSERT INTO version_events VALUES(1,'01a2c676-2d66-752a-b8c3-fa6d08412e11','01a2c676-2d53-72c1-bc49-d06abcc6b19d','01a2c676-2d65-729d-9989-579616da673b',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-30T10:19:23.365137Z');
INSERT INTO version_events VALUES(2,'01a2c676-2d67-72f4-af03-0ce7bbb55e3d','01a2c676-2d53-72c1-bc49-d06abcc6b19d','01a2c676-2d65-729d-9989-579616da673b','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','First release',NULL,'{"replaced_default_version_uuid":null}','2026-12-30T10:19:23.365137Z');
INSERT INTO version_events VALUES(3,'01a2c676-2f1c-704f-ac91-4f7bc083375f','01a2c676-2f19-7707-baaf-78995644c203','01a2c676-2f1b-775f-843c-0d9a62941bd7',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,'01a2c676-2f1b-775f-843c-0d992ee3bb52','{}','2026-12-30T10:19:23.801227Z');
INSERT INTO version_events VALUES(4,'01a2c676-2f1d-70d5-b45d-93ff292cf554','01a2c676-2f19-7707-baaf-78995644c203','01a2c676-2f1b-775f-843c-0d9a62941bd7','proposed','defective',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Opens port 22','01a2c676-2f1b-775f-843c-0d992ee3bb52','{"declared":true}','2026-12-30T10:19:23.801227Z');
INSERT INTO version_events VALUES(5,'01a2c676-2f1e-7412-81d9-b93761eb4ed5','01a2c676-2f19-7707-baaf-78995644c203','01a2c676-2f1e-7412-81d9-b936b799ebb1',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,'01a2c676-2f1b-775f-843c-0d992ee3bb52','{}','2026-12-30T10:19:23.801227Z');
INSERT INTO version_events VALUES(6,'01a2c676-2f1f-7223-9213-7b1cdcc9566b','01a2c676-2f19-7707-baaf-78995644c203','01a2c676-2f1e-7412-81d9-b936b799ebb1','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','CHG-1042','01a2c676-2f1b-775f-843c-0d992ee3bb52','{"declared":true,"replaced_default_version_uuid":null}','2026-12-30T10:19:23.801227Z');
INSERT INTO version_events VALUES(7,'01a2c676-2f20-7428-ab43-642361510bc4','01a2c676-2f19-7707-baaf-78995644c203','01a2c676-2f1f-7223-9213-7b1ef3cb3d86',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,'01a2c676-2f1b-775f-843c-0d992ee3bb52','{}','2026-12-30T10:19:23.801227Z');
INSERT INTO version_events VALUES(8,'01a2c676-2f20-7428-ab43-64253ec5f8f0','01a2c676-2f19-7707-baaf-78995644c203','01a2c676-2f1e-7412-81d9-b936b799ebb1','default','deprecated',3,'617bacd3-03e7-58ba-9447-05b47802e801','tester','CHG-1042','01a2c676-2f1b-775f-843c-0d992ee3bb52','{"declared":true,"replaced_default_version_uuid":"01a2c676-2f1e-7412-81d9-b936b799ebb1"}','2026-12-30T10:19:23.801227Z');
INSERT INTO version_events VALUES(9,'01a2c676-2f20-7428-ab43-64275569d19a','01a2c676-2f19-7707-baaf-78995644c203','01a2c676-2f1f-7223-9213-7b1ef3cb3d86','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','CHG-1042','01a2c676-2f1b-775f-843c-0d992ee3bb52','{"declared":true,"replaced_default_version_uuid":"01a2c676-2f1e-7412-81d9-b936b799ebb1"}','2026-12-30T10:19:23.801227Z');
INSERT INTO version_events VALUES(10,'01a2c676-2f21-77f5-b04f-e587ebf5837c','01a2c676-2f19-7707-baaf-78995644c203','01a2c676-2f21-77f5-b04f-e5860663a625',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,'01a2c676-2f1b-775f-843c-0d992ee3bb52','{}','2026-12-30T10:19:23.801227Z');
INSERT INTO version_events VALUES(11,'01a2c676-2f26-7419-89eb-2174b38187ed','01a2c676-2d53-72c1-bc49-d06abcc6b19d','01a2c676-2f25-76d4-b8b7-8575a6fdcb07',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-30T10:19:23.811999Z');
INSERT INTO version_events VALUES(12,'01a2c676-2f46-71eb-99cd-620932b11477','01a2c676-2d53-72c1-bc49-d06abcc6b19d','01a2c676-2f25-76d4-b8b7-8575a6fdcb07','proposed','deprecated',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','The candidate ran in staging for a week','01a2c676-2f45-71a9-bef2-260e63fd282e','{}','2026-12-30T10:19:23.844074Z');
INSERT INTO version_events VALUES(13,'01a2c676-2f47-70b1-a888-fbd6aec80087','01a2c676-2d53-72c1-bc49-d06abcc6b19d','01a2c676-2f46-71eb-99cd-620bb77982fc',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,'01a2c676-2f45-71a9-bef2-260e63fd282e','{}','2026-12-30T10:19:23.844074Z');
INSERT INTO version_events VALUES(14,'01a2c676-2f59-740f-bd45-8f295cc9a6ed','01a2c676-2d53-72c1-bc49-d06abcc6b19d','01a2c676-2d65-729d-9989-579616da673b','default','deprecated',3,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Approved for all environments','01a2c676-2f58-71a2-b123-62bd51799c74','{"replaced_default_version_uuid":"01a2c676-2d65-729d-9989-579616da673b"}','2026-12-30T10:19:23.864664Z');
INSERT INTO version_events VALUES(15,'01a2c676-2f5a-73c5-b2b1-70b1aa1c7915','01a2c676-2d53-72c1-bc49-d06abcc6b19d','01a2c676-2f46-71eb-99cd-620bb77982fc','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Approved for all environments','01a2c676-2f58-71a2-b123-62bd51799c74','{"replaced_default_version_uuid":"01a2c676-2d65-729d-9989-579616da673b"}','2026-12-30T10:19:23.864664Z');
INSERT INTO version_events VALUES(16,'01a2c676-3128-7122-bb46-ba598b1c304f','01a2c676-30eb-7214-b893-043c5fa02fdb','01a2c676-3127-74b3-a17a-681a0ec8d7ae',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-30T10:19:24.324911Z');
INSERT INTO version_events VALUES(17,'01a2c676-3143-7795-95f0-035f394885e0','01a2c676-30eb-7214-b893-043c5fa02fdb','01a2c676-3127-74b3-a17a-681a0ec8d7ae','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Ready',NULL,'{"replaced_default_version_uuid":null}','2026-12-30T10:19:24.353515Z');
INSERT INTO version_events VALUES(18,'01a2c676-3162-73b2-80eb-9ec8c8430862','01a2c676-30eb-7214-b893-043c5fa02fdb','01a2c676-3162-73b2-80eb-9ec785341506',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-30T10:19:24.384736Z');
INSERT INTO version_events VALUES(19,'01a2c676-3181-7338-b6d0-afe64c844618','01a2c676-30eb-7214-b893-043c5fa02fdb','01a2c676-3127-74b3-a17a-681a0ec8d7ae','default','deprecated',3,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Ready',NULL,'{"replaced_default_version_uuid":"01a2c676-3127-74b3-a17a-681a0ec8d7ae"}','2026-12-30T10:19:24.415093Z');
INSERT INTO version_events VALUES(20,'01a2c676-3181-7338-b6d0-afe82e7951bc','01a2c676-30eb-7214-b893-043c5fa02fdb','01a2c676-3162-73b2-80eb-9ec785341506','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Ready',NULL,'{"replaced_default_version_uuid":"01a2c676-3127-74b3-a17a-681a0ec8d7ae"}','2026-12-30T10:19:24.415093Z');
INSERT INTO version_events VALUES(21,'01a2c676-319d-75f8-9ce5-71261f152b7b','01a2c676-30eb-7214-b893-043c5fa02fdb','01a2c676-3127-74b3-a17a-681a0ec8d7ae','deprecated','defective',4,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Leaks',NULL,'{}','2026-12-30T10:19:24.443837Z');
INSERT INTO version_events VALUES(22,'01a2c676-3322-70bf-94a2-a4e1a20554f0','01a2c676-331c-7336-9526-514312a40a83','01a2c676-3321-73a6-abd4-1e58086adf45',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-30T10:19:24.831497Z');
INSERT INTO version_events VALUES(23,'01a2c676-3323-73c2-9ba2-8638bf2e4dcb','01a2c676-331c-7336-9526-514312a40a83','01a2c676-3321-73a6-abd4-1e58086adf45','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Next',NULL,'{"replaced_default_version_uuid":null}','2026-12-30T10:19:24.831497Z');
INSERT INTO version_events VALUES(24,'01a2c676-336e-73a4-84fb-4d28f2c54e83','01a2c676-331c-7336-9526-514312a40a83','01a2c676-336d-7392-847b-1a8804755b04',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-30T10:19:24.907569Z');
INSERT INTO version_events VALUES(25,'01a2c676-336e-73a4-84fb-4d2a83f91617','01a2c676-331c-7336-9526-514312a40a83','01a2c676-3321-73a6-abd4-1e58086adf45','default','deprecated',3,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Next',NULL,'{"replaced_default_version_uuid":"01a2c676-3321-73a6-abd4-1e58086adf45"}','2026-12-30T10:19:24.907569Z');
INSERT INTO version_events VALUES(26,'01a2c676-336e-73a4-84fb-4d2cb2e40bf2','01a2c676-331c-7336-9526-514312a40a83','01a2c676-336d-7392-847b-1a8804755b04','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Next',NULL,'{"replaced_default_version_uuid":"01a2c676-3321-73a6-abd4-1e58086adf45"}','2026-12-30T10:19:24.907569Z');
INSERT INTO version_events VALUES(27,'01a2c676-3392-7257-96ba-e5e733d22b12','01a2c676-331c-7336-9526-514312a40a83','01a2c676-336d-7392-847b-1a8804755b04','default','deprecated',3,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Slow','01a2c676-3392-7257-96ba-e5e6c08f507c','{"replaced_default_version_uuid":"01a2c676-336d-7392-847b-1a8804755b04"}','2026-12-30T10:19:24.945446Z');
INSERT INTO version_events VALUES(28,'01a2c676-3393-7692-998a-bb6d96722cd1','01a2c676-331c-7336-9526-514312a40a83','01a2c676-3321-73a6-abd4-1e58086adf45','deprecated','default',4,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Slow','01a2c676-3392-7257-96ba-e5e6c08f507c','{"replaced_default_version_uuid":"01a2c676-336d-7392-847b-1a8804755b04"}','2026-12-30T10:19:24.945446Z');
CREATE TABLE receipts (
    org              TEXT NOT NULL,
    scope            TEXT NOT NULL,
    idempotency_key  TEXT NOT NULL,
    fingerprint      TEXT NOT NULL,
    response         TEXT NOT NULL,
    created_at       TEXT NOT NULL,
    PRIMARY KEY (org, scope, idempotency_key)
);
INSERT INTO receipts VALUES('default','create module network','af992f42-c91b-4cdd-9e88-ac5954d50f8b','e2b2847fc01594a708725efe0c8e0c0823e85261b4e088afc6b4d715b2b0d15c','{"org_id":"default","uuid":"01a2c676-2d53-72c1-bc49-d06abcc6b19d","slug":"network","display_name":"Network","description":"","tags":{"team":"platform"},"resource_type":"network","status":"active","resource_version":1,"managed_default_generation":0,"created_at":"2026-12-30T10:19:23.347016Z"}','2026-12-30T10:19:23.347016Z');
INSERT INTO receipts VALUES('default','launch network','748f4cc24bce4907dd63c36a8c0f345eaf6e9dc5215d9bc9625db52c235aa985','748f4cc24bce4907dd63c36a8c0f345eaf6e9dc5215d9bc9625db52c235aa985','{"org_id":"default","module_uuid":"01a2c676-2d53-72c1-bc49-d06abcc6b19d","module_slug":"network","uuid":"01a2c676-2d65-729d-9989-579616da673b","semantic_version":"1.0.0","opaque_version_id":"1.0.0","migration_generation":"v1","lifecycle_status":"default","verification_status":"unverified","artifact_digest":"","source_revision":"4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-30T10:19:23.365137Z"}','2026-12-30T10:19:23.365137Z');
INSERT INTO receipts VALUES('default','deploy 01a2c676-2d51-705f-bd14-76ab27730f0f','30a9b100-cae6-4f4f-9743-1a73cd65b4ff','586b4e694bcb54e80331e2a7ae11683ab6e4b949b20774b2cd2c46b35513b939','{"id":"01a2c676-2da4-7213-91b0-b5551a108a7d"}','2026-12-30T10:19:23.424882Z');
INSERT INTO receipts VALUES('default','support network','61f8a254-d915-4dee-95fc-122f47b230b6','d3c0b2659d0b1181230cbd1fa11b3ba1828f6ba1a0b41685089a4ab135673991','{"module_id":"network","line":"1.0","until":"2099-03-31","head":"1.0.0","reason":"Payments moves after its audit","actor_name":"tester","updated_at":"2026-12-30T10:19:23.796622Z"}','2026-12-30T10:19:23.796622Z');
INSERT INTO receipts VALUES('default','releases vpc','a51d3d28-3cb6-4c52-8b44-a15a0a0fecb7','1e07faf297c42c33fd99fc5d70882ac325881860313cc5a7771576b08c361304','{"correlation_id":"01a2c676-2f1b-775f-843c-0d992ee3bb52","published":{"1.0.0":"01a2c676-2f1e-7412-81d9-b936b799ebb1","1.0.1":"01a2c676-2f1b-775f-843c-0d9a62941bd7","1.1.0":"01a2c676-2f1f-7223-9213-7b1ef3cb3d86","1.2.0-rc.1":"01a2c676-2f21-77f5-b04f-e5860663a625"},"position":10}','2026-12-30T10:19:23.801227Z');
INSERT INTO receipts VALUES('default','supersede network','9d4797f30a9f211d1add37b1bae4fa76cd396dff85c4fc41879f2a8d77b28c3c','6b67b8327b0eac84a962e70b3f3989db1b604aa70237ebc46050bf4c036eda53','{"org_id":"default","module_uuid":"01a2c676-2d53-72c1-bc49-d06abcc6b19d","module_slug":"network","uuid":"01a2c676-2f25-76d4-b8b7-8575a6fdcb07","semantic_version":"1.1.0-rc.1","opaque_version_id":"1.1.0-rc.1","migration_generation":"managed","lifecycle_status":"proposed","verification_status":"unverified","artifact_digest":"","source_revision":"4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","resource_version":1,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-30T10:19:23.811999Z"}','2026-12-30T10:19:23.811999Z');
INSERT INTO receipts VALUES('default','pin 01a2c676-2d51-705f-bd14-76ab27730f0f 01a2c676-2d53-72c1-bc49-d06abcc6b19d','e98e11e3-cc3f-4445-903d-5008a774efaa','63efbf5c0e988dcc01329f5959b26cae9f33bb6c799274ea18778b4089dd4ece','{"id":"01a2c676-2f2a-7128-b651-4e539fa4d344","org_id":"default","project_uuid":"01a2c676-2d47-712a-9c8c-3fd2510d527f","project_id":"shop","environment_uuid":"01a2c676-2d51-705f-bd14-76ab27730f0f","environment_id":"europe","module_uuid":"01a2c676-2d53-72c1-bc49-d06abcc6b19d","version_uuid":"01a2c676-2d65-729d-9989-579616da673b","status":"active","resource_version":1,"activation_event_id":"01a2c676-2f2a-7128-b651-4e54e06c2bb8","created_by":"617bacd3-03e7-58ba-9447-05b47802e801","created_at":"2026-12-30T10:19:23.817353Z","updated_at":"2026-12-30T10:19:23.817353Z"}','2026-12-30T10:19:23.817353Z');
INSERT INTO receipts VALUES('default','note 01a2c676-2f2a-7128-b651-4e539fa4d344 617bacd3-03e7-58ba-9447-05b47802e801','74f27ba3614103e8cbe092f276d3acc3c123d6074192c39d172e08f6b2e29e98','e3a7ef9ca7b45d3c8286c589017b37a7ca8361606da069828178356cf4be37ad','{"sequence":2,"id":"01a2c676-2f3d-73b9-8034-4429351ad410","pin_id":"01a2c676-2f2a-7128-b651-4e539fa4d344","revision":2,"event_type":"note_added","from_status":"active","to_status":"active","activation_event_id":"01a2c676-2f2a-7128-b651-4e54e06c2bb8","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","actor_type":"user","note":"The freeze now lasts until February","created_at":"2026-12-30T10:19:23.837234Z"}','2026-12-30T10:19:23.837234Z');
INSERT INTO receipts VALUES('default','bulk pin 01a2c676-2d53-72c1-bc49-d06abcc6b19d','6436555f5ed4c0c3114c30f5af56f18caac876932ce98071d856d1c8928f0a42','b6f8d5d9a1fe1f8e70b4f88d8e18156492dc072717a0c40078e5b3c604876dae','{"operation_id":"01a2c676-2f42-7772-9dc9-d3b75663bd94","action":"pin","pins":[{"id":"01a2c676-2f2a-7128-b651-4e539fa4d344","org_id":"default","project_uuid":"01a2c676-2d47-712a-9c8c-3fd2510d527f","project_id":"shop","environment_uuid":"01a2c676-2d51-705f-bd14-76ab27730f0f","environment_id":"europe","module_uuid":"01a2c676-2d53-72c1-bc49-d06abcc6b19d","version_uuid":"01a2c676-2d65-729d-9989-579616da673b","status":"active","resource_version":1,"activation_event_id":"01a2c676-2f2a-7128-b651-4e54e06c2bb8","created_by":"617bacd3-03e7-58ba-9447-05b47802e801","created_at":"2026-12-30T10:19:23.817353Z","updated_at":"2026-12-30T10:19:23.817353Z"}]}','2026-12-30T10:19:23.842167Z');
INSERT INTO receipts VALUES('default','graduate network 01a2c676-2f25-76d4-b8b7-8575a6fdcb07','3de41fc06d1f5fd063047a7bd8d3d04ffb6247581b2458740f0a67d3ee6bd946','3de41fc06d1f5fd063047a7bd8d3d04ffb6247581b2458740f0a67d3ee6bd946','{"prerelease":{"org_id":"default","module_uuid":"01a2c676-2d53-72c1-bc49-d06abcc6b19d","module_slug":"network","uuid":"01a2c676-2f25-76d4-b8b7-8575a6fdcb07","semantic_version":"1.1.0-rc.1","opaque_version_id":"1.1.0-rc.1","migration_generation":"managed","lifecycle_status":"deprecated","verification_status":"unverified","artifact_digest":"","source_revision":"4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-30T10:19:23.811999Z","deprecation_cause":"never_promoted"},"stable":{"org_id":"default","module_uuid":"01a2c676-2d53-72c1-bc49-d06abcc6b19d","module_slug":"network","uuid":"01a2c676-2f46-71eb-99cd-620bb77982fc","semantic_version":"1.1.0","opaque_version_id":"1.1.0","migration_generation":"managed","lifecycle_status":"proposed","verification_status":"unverified","artifact_digest":"","source_revision":"4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","release_notes":"Turns on flow logs.","resource_version":1,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-30T10:19:23.844074Z"},"correlation_id":"01a2c676-2f45-71a9-bef2-260e63fd282e"}','2026-12-30T10:19:23.844074Z');
INSERT INTO receipts VALUES('default','transaction','49e295aec27256d68a929f2112dafd44e971ddd7154d092931257e34d9a550d2','49e295aec27256d68a929f2112dafd44e971ddd7154d092931257e34d9a550d2','{"correlation_id":"01a2c676-2f58-71a2-b123-62bd51799c74","versions":[{"org_id":"default","module_uuid":"01a2c676-2d53-72c1-bc49-d06abcc6b19d","module_slug":"network","uuid":"01a2c676-2f46-71eb-99cd-620bb77982fc","semantic_version":"1.1.0","opaque_version_id":"1.1.0","migration_generation":"managed","lifecycle_status":"default","verification_status":"unverified","artifact_digest":"","source_revision":"4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","release_notes":"Turns on flow logs.","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-30T10:19:23.844074Z"}]}','2026-12-30T10:19:23.864664Z');
INSERT INTO receipts VALUES('default','create module bucket','364a3165-e48a-44ae-a940-277236feca4e','cc300ae1673b1cbd97912bd2b27099a1c1603bb8bfc8321f4f62142aa5ea3e37','{"org_id":"default","uuid":"01a2c676-30eb-7214-b893-043c5fa02fdb","slug":"bucket","display_name":"bucket","description":"","tags":{"für":"alle"},"resource_type":"any","status":"active","resource_version":1,"managed_default_generation":0,"created_at":"2026-12-30T10:19:24.267259Z"}','2026-12-30T10:19:24.267259Z');
INSERT INTO receipts VALUES('default','create module retired','5015b1a5-e678-4b8b-bc29-13a76fd12aa8','eeedb19f3338c780176849668ceeded509315c9b29e5c72cb9d23e2d4f6acec1','{"org_id":"default","uuid":"01a2c676-3108-73ed-ba65-793fbb38ed78","slug":"retired","display_name":"retired","description":"","tags":{"für":"alle"},"resource_type":"any","status":"active","resource_version":1,"managed_default_generation":0,"created_at":"2026-12-30T10:19:24.295825Z"}','2026-12-30T10:19:24.295825Z');
INSERT INTO receipts VALUES('default','publish bucket','fae550e4-c970-452f-91e7-45cec6921780','f165c05d33274e56e0a26596b5c5d5f7b864803e7ec8c3234df0f4db80ef202a','{"org_id":"default","module_uuid":"01a2c676-30eb-7214-b893-043c5fa02fdb","module_slug":"bucket","uuid":"01a2c676-3127-74b3-a17a-681a0ec8d7ae","semantic_version":"1.0.0+build","opaque_version_id":"1.0.0+build","migration_generation":"managed","lifecycle_status":"proposed","verification_status":"unverified","artifact_digest":"","source_revision":"","resource_version":1,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-30T10:19:24.324911Z"}','2026-12-30T10:19:24.324911Z');
INSERT INTO receipts VALUES('default','promote bucket 1.0.0+build','f0f298c8-f8b2-4dd6-9585-17c2a0cbec9d','77f01262b9de2a10907bd98ead54d4b6b33da5fe1d5a03e4d0f39eae2dad3f92','{"org_id":"default","module_uuid":"01a2c676-30eb-7214-b893-043c5fa02fdb","module_slug":"bucket","uuid":"01a2c676-3127-74b3-a17a-681a0ec8d7ae","semantic_version":"1.0.0+build","opaque_version_id":"1.0.0+build","migration_generation":"v1","lifecycle_status":"default","verification_status":"unverified","artifact_digest":"","source_revision":"","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-30T10:19:24.324911Z"}','2026-12-30T10:19:24.353515Z');
INSERT INTO receipts VALUES('default','publish bucket','94bfbe7d-945b-4f50-97b5-cb6296cf7e2f','9cf6ba84cf686f308b8361259a2ef19ea17aeb568bcd16bc146cf0795bb94332','{"org_id":"default","module_uuid":"01a2c676-30eb-7214-b893-043c5fa02fdb","module_slug":"bucket","uuid":"01a2c676-3162-73b2-80eb-9ec785341506","semantic_version":"1.0.1","opaque_version_id":"1.0.1","migration_generation":"managed","lifecycle_status":"proposed","verification_status":"unverified","artifact_digest":"","source_revision":"","resource_version":1,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-30T10:19:24.384736Z"}','2026-12-30T10:19:24.384736Z');
INSERT INTO receipts VALUES('default','promote bucket 1.0.1','8c436df3-627d-4784-a452-dbd7245e6b33','77f01262b9de2a10907bd98ead54d4b6b33da5fe1d5a03e4d0f39eae2dad3f92','{"org_id":"default","module_uuid":"01a2c676-30eb-7214-b893-043c5fa02fdb","module_slug":"bucket","uuid":"01a2c676-3162-73b2-80eb-9ec785341506","semantic_version":"1.0.1","opaque_version_id":"1.0.1","migration_generation":"managed","lifecycle_status":"default","verification_status":"unverified","artifact_digest":"","source_revision":"","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-30T10:19:24.384736Z"}','2026-12-30T10:19:24.415093Z');
INSERT INTO receipts VALUES('default','mark-defective bucket 1.0.0+build','9ef1660f-fe83-4d63-ae1e-1b6f4d1b3a78','3d6d4a02c4a8508e3dfdc71a1359377fb827d94e632da4a1310870a63e08c237','{"org_id":"default","module_uuid":"01a2c676-30eb-7214-b893-043c5fa02fdb","module_slug":"bucket","uuid":"01a2c676-3127-74b3-a17a-681a0ec8d7ae","semantic_version":"1.0.0+build","opaque_version_id":"1.0.0+build","migration_generation":"v1","lifecycle_status":"defective","verification_status":"unverified","artifact_digest":"","source_revision":"","resource_version":4,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-30T10:19:24.324911Z"}','2026-12-30T10:19:24.443837Z');
INSERT INTO receipts VALUES('default','archive module retired','archive-retired','43e555df2442d5396889f57da13379ffb3a46b1d5a1087da68a6c02bc82efb30','{"org_id":"default","uuid":"01a2c676-3108-73ed-ba65-793fbb38ed78","slug":"retired","display_name":"retired","description":"","tags":{"für":"alle"},"resource_type":"any","status":"archived","resource_version":2,"managed_default_generation":0,"created_at":"2026-12-30T10:19:24.295825Z","archived_at":"2026-12-30T10:19:24.473337Z","archived_by":"617bacd3-03e7-58ba-9447-05b47802e801","archive_reason":"Unused"}','2026-12-30T10:19:24.473337Z');
INSERT INTO receipts VALUES('default','deploy 01a2c676-31fb-7220-9aeb-faa9fa9617df','b0570ab0-003c-4f5b-a1c7-4ca512f40ec4','9f70c89eb91e0d74e27b7937758557e45aec6a25fa51c9f44a4b3b6d63c6782f','{"id":"01a2c676-321f-7304-a5f7-f34f8f9142ca"}','2026-12-30T10:19:24.574714Z');
INSERT INTO receipts VALUES('default','support bucket','604e4d87-79d2-44a7-aea8-03e55374ef4e','eb76f5a64ab35a1d2f7384408b5d1fea10d22026d8ab9abe3aaa99b988f80be7','{"module_id":"bucket","line":"1.0","head":"1.0.1","reason":"Audit","actor_name":"tester","updated_at":"2026-12-30T10:19:24.689872Z"}','2026-12-30T10:19:24.689872Z');
INSERT INTO receipts VALUES('default','create module files','d299631a-008b-487d-80ce-169dcab2978a','5da93a637bd465f5fafd9adecfb584b58e2186469de07e63f21d4e7b3bfba397','{"org_id":"default","uuid":"01a2c676-331c-7336-9526-514312a40a83","slug":"files","display_name":"files","description":"","tags":{},"resource_type":"terraform-module","status":"active","resource_version":1,"managed_default_generation":0,"created_at":"2026-12-30T10:19:24.828502Z"}','2026-12-30T10:19:24.828502Z');
INSERT INTO receipts VALUES('default','launch files','574da51efad638161ed475eda143b476a40005a2efebe1d84b39038578bb6b87','27c4a1936a9a82279416c58ba86fae0bb32709b62a6492aa9642cc9c2439962a','{"org_id":"default","module_uuid":"01a2c676-331c-7336-9526-514312a40a83","module_slug":"files","uuid":"01a2c676-3321-73a6-abd4-1e58086adf45","semantic_version":"1.0.0","opaque_version_id":"1.0.0","migration_generation":"v1","lifecycle_status":"default","verification_status":"unverified","artifact_digest":"sha256:bb70ed17608701e927513ae87de30ab008eef64da788d359de86f0a3770d4e11","source_revision":"98ff7b5671c56c72ac0f70fc9084a90e05dbfc47","release_notes":"- 1.0.0","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-30T10:19:24.831497Z","source_tag":{"name":"v1.0.0","committed_at":"2026-12-30T10:19:24Z"},"package_id":"290b0b07cf490c46fe34687ad27b6fdeb079c1bc9536f03499e97a4a85c5157d"}','2026-12-30T10:19:24.831497Z');
INSERT INTO receipts VALUES('default','launch files','3f7757cce01b4f11dd931f74219ce71c609db06afac77f483e8105b683310b6d','6baa09ece80c8d6fe03f55ba8c0e9f5f9ca11b7bfe451f29479bdb1b51e6152f','{"org_id":"default","module_uuid":"01a2c676-331c-7336-9526-514312a40a83","module_slug":"files","uuid":"01a2c676-336d-7392-847b-1a8804755b04","semantic_version":"1.1.0","opaque_version_id":"1.1.0","migration_generation":"managed","lifecycle_status":"default","verification_status":"unverified","artifact_digest":"sha256:a4e24d34c08f34227f8fd0f4814e6d852c7029d532fad1f81188d32958f8b55e","source_revision":"79119af18b248d02d650ad2db2d9642644142910","release_notes":"- 1.1.0","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-30T10:19:24.907569Z","source_tag":{"name":"v1.1.0","committed_at":"2026-12-30T10:19:24Z"},"package_id":"9d34c02e7533ac00caa60cc3856d3994909aac47aa4674798f4cf1f8b00090c7"}','2026-12-30T10:19:24.907569Z');
INSERT INTO receipts VALUES('default','rollback files','002c9bab-07ba-4e68-bfea-da4d1964917b','266c50153febd39fbad61c66f82e2f1dc4cec846cb2ddd04cc7512455018e0ba','{"correlation_id":"01a2c676-3392-7257-96ba-e5e6c08f507c","versions":[{"org_id":"default","module_uuid":"01a2c676-331c-7336-9526-514312a40a83","module_slug":"files","uuid":"01a2c676-336d-7392-847b-1a8804755b04","semantic_version":"1.1.0","opaque_version_id":"1.1.0","migration_generation":"managed","lifecycle_status":"deprecated","verification_status":"unverified","artifact_digest":"sha256:a4e24d34c08f34227f8fd0f4814e6d852c7029d532fad1f81188d32958f8b55e","source_revision":"79119af18b248d02d650ad2db2d9642644142910","release_notes":"- 1.1.0","resource_version":3,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-30T10:19:24.907569Z","deprecation_cause":"rolled_back","source_tag":{"name":"v1.1.0","committed_at":"2026-12-30T10:19:24Z"},"package_id":"9d34c02e7533ac00caa60cc3856d3994909aac47aa4674798f4cf1f8b00090c7"},{"org_id":"default","module_uuid":"01a2c676-331c-7336-9526-514312a40a83","module_slug":"files","uuid":"01a2c676-3321-73a6-abd4-1e58086adf45","semantic_version":"1.0.0","opaque_version_id":"1.0.0","migration_generation":"v1","lifecycle_status":"default","verification_status":"unverified","artifact_digest":"sha256:bb70ed17608701e927513ae87de30ab008eef64da788d359de86f0a3770d4e11","source_revision":"98ff7b5671c56c72ac0f70fc9084a90e05dbfc47","release_notes":"- 1.0.0","resource_version":4,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-30T10:19:24.831497Z","source_tag":{"name":"v1.0.0","committed_at":"2026-12-30T10:19:24Z"},"package_id":"290b0b07cf490c46fe34687ad27b6fdeb079c1bc9536f03499e97a4a85c5157d"}]}','2026-12-30T10:19:24.945446Z');
INSERT INTO receipts VALUES('default','deploy 01a2c676-348c-719b-9637-50753a4756f6','63fc5f0e-0c2a-495a-979a-bc898b6fc5cc','e4c7b3002582f2933fe1a98b7f51bf9475e1a2e1cb54dac785ba352d36f61151','{"id":"01a2c676-348d-7711-8ca5-912f7ec5edd3"}','2026-12-30T10:19:25.19699Z');
INSERT INTO receipts VALUES('default','deploy 01a2c676-348c-719b-9637-50753a4756f6','b39b4f1f-5a83-4fb5-b1b2-9f4618124d48','2f50ebe8b515c797207ad4aa764ea731c5926e99bb8878090a8cb35e0869eb7d','{"id":"01a2c676-350f-750c-9a6a-82b172da3b04"}','2026-12-30T10:19:25.327179Z');
INSERT INTO receipts VALUES('default','deploy 01a2c676-3704-7003-878d-2487cb808b6d','92e1ceba-16ad-4897-9702-81e5e9e0ff3c','8ab4f19eeacf813a3fe6d051258c6bf3d43f6ec75aac9756c9c74ad5e218bf01','{"id":"01a2c676-3705-74fb-a634-51782628cc6d"}','2026-12-30T10:19:25.829345Z');
CREATE TABLE tokens (
    org              TEXT NOT NULL,
    name             TEXT NOT NULL,
    secret_hash      TEXT NOT NULL UNIQUE,
    actor            TEXT NOT NULL,
    created_at       TEXT NOT NULL, expires_at TEXT, last_used_at TEXT, overlap_until TEXT, previous_hash TEXT, grants TEXT NOT NULL DEFAULT '[]', sign_in TEXT, discard_at BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (org, name)
);
INSERT INTO tokens VALUES('default','scoped','7426a9c78f4204cd0cb3f35c547ac39b94317f0eb6ad65456976d5c1c0934179','4d13c722-4f90-4091-b3ed-9f64e4a712c2','2026-12-30T10:19:24.611322Z','2027-03-30T10:19:24.653931Z',NULL,'2026-12-30T11:19:24.653945Z','4233a4b729bde2ad96c7bb67ec8ac236d8aed0bf7aee9e90584bc65a4c78e4e8','[{"permissions":["deployment_write"],"scope":{"name":"shop","project_uuid":"01a2c676-2d47-712a-9c8c-3fd2510d527f"},"registry_gate":"enforce"}]',NULL,0);
INSERT INTO tokens VALUES('default','owner','323f6abe1558c525432caed368ee49a8f8be1969deabecc01889b12385375d8a','bef36a9e-f0cc-4822-be61-1904e505f73d','2026-12-30T10:19:24.716252Z',NULL,NULL,NULL,NULL,'[{"permissions":["*"],"scope":null,"registry_gate":"protect","modules":["net*"]}]',NULL,0);
INSERT INTO tokens VALUES('default','reader','641eb2b38b7081afe0a7d0863aa425e60c23066344ce2cee6e0d292eb28e2d70','bb9970fc-abe8-42c9-85c7-35ae26324ce3','2026-12-30T10:19:26.26908Z',NULL,NULL,NULL,NULL,'[{"permissions":["module.read"],"scope":null,"registry_gate":"protect"}]',NULL,0);
CREATE TABLE projects (
    org              TEXT NOT NULL,
    id               TEXT NOT NULL,
    record           TEXT NOT NULL,
    PRIMARY KEY (org, id)
);
INSERT INTO projects VALUES('default','shop','{"id":"shop","uuid":"01a2c676-2d47-712a-9c8c-3fd2510d527f","display_name":"Web shop","status":"active","created_at":"2026-12-30T10:19:23.335525Z","updated_at":"2026-12-30T10:19:23.335525Z"}');
INSERT INTO projects VALUES('default','live','{"id":"live","uuid":"01a2c676-3489-718a-948e-243a50d643fe","display_name":"live","status":"active","created_at":"2026-12-30T10:19:25.193036Z","updated_at":"2026-12-30T10:19:25.193036Z"}');
INSERT INTO projects VALUES('default','hosted','{"id":"hosted","uuid":"01a2c676-3701-7722-9b61-6b3901a93be7","display_name":"hosted","status":"active","created_at":"2026-12-30T10:19:25.825864Z","updated_at":"2026-12-30T10:19:25.825864Z"}');
CREATE TABLE environment_types (
    org              TEXT NOT NULL,
    id               TEXT NOT NULL,
    record           TEXT NOT NULL,
    PRIMARY KEY (org, id)
);
INSERT INTO environment_types VALUES('default','production','{"id":"production","uuid":"01a2c676-2d44-71b4-b135-526af2aa1249","display_name":"production","is_production":true,"created_at":"2026-12-30T10:19:23.332517Z"}');
INSERT INTO environment_types VALUES('default','prod','{"id":"prod","uuid":"01a2c676-348b-7407-8da7-d09106941caf","display_name":"prod","is_production":true,"created_at":"2026-12-30T10:19:25.19504Z"}');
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
INSERT INTO environments VALUES('01a2c676-2d51-705f-bd14-76ab27730f0f','default','shop','europe','production','{"id":"europe","uuid":"01a2c676-2d51-705f-bd14-76ab27730f0f","project_id":"shop","project_uuid":"01a2c676-2d47-712a-9c8c-3fd2510d527f","env_type_id":"production","display_name":"europe","labels":{},"status":"active","created_at":"2026-12-30T10:19:23.345005Z","updated_at":"2026-12-30T10:19:23.345005Z"}',NULL,'01a2c676-2da4-7213-91b0-b5551a108a7d','2026-12-30T10:19:23.424882Z',NULL,NULL,1);
INSERT INTO environments VALUES('01a2c676-31fb-7220-9aeb-faa9fa9617df','default','shop','asia','production','{"id":"asia","uuid":"01a2c676-31fb-7220-9aeb-faa9fa9617df","project_id":"shop","project_uuid":"01a2c676-2d47-712a-9c8c-3fd2510d527f","env_type_id":"production","display_name":"asia","labels":{},"status":"active","created_at":"2026-12-30T10:19:24.538665Z","updated_at":"2026-12-30T10:19:24.538665Z"}',NULL,NULL,NULL,NULL,NULL,-1);
INSERT INTO environments VALUES('01a2c676-348c-719b-9637-50753a4756f6','default','live','prod','prod','{"id":"prod","uuid":"01a2c676-348c-719b-9637-50753a4756f6","project_id":"live","project_uuid":"01a2c676-3489-718a-948e-243a50d643fe","env_type_id":"prod","display_name":"prod","labels":{},"status":"active","created_at":"2026-12-30T10:19:25.195803Z","updated_at":"2026-12-30T10:19:25.195803Z"}',NULL,'01a2c676-350f-750c-9a6a-82b172da3b04','2026-12-30T10:19:25.327179Z','{"repository":"","root":"live/prod","workspace":"default","state":{"lineage":"089d5d53-ffe5-1a0a-cbc7-e56cd750f605","is_empty":false}}','089d5d53-ffe5-1a0a-cbc7-e56cd750f605',-1);
INSERT INTO environments VALUES('01a2c676-3704-7003-878d-2487cb808b6d','default','hosted','prod','prod','{"id":"prod","uuid":"01a2c676-3704-7003-878d-2487cb808b6d","project_id":"hosted","project_uuid":"01a2c676-3701-7722-9b61-6b3901a93be7","env_type_id":"prod","display_name":"prod","labels":{},"status":"active","created_at":"2026-12-30T10:19:25.828267Z","updated_at":"2026-12-30T10:19:25.828267Z"}',NULL,'01a2c676-3705-74fb-a634-51782628cc6d','2026-12-30T10:19:25.829345Z',NULL,NULL,-1);
CREATE TABLE deployments (
    sequence         INTEGER PRIMARY KEY,
    id               TEXT NOT NULL UNIQUE,
    environment_uuid TEXT NOT NULL REFERENCES environments (uuid),
    record           TEXT NOT NULL
);
INSERT INTO deployments VALUES(1,'01a2c676-2da4-7213-91b0-b5551a108a7d','01a2c676-2d51-705f-bd14-76ab27730f0f','{"id":"01a2c676-2da4-7213-91b0-b5551a108a7d","project_id":"shop","environment_id":"europe","environment_uuid":"01a2c676-2d51-705f-bd14-76ab27730f0f","status":"succeeded","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","created_at":"2026-12-30T10:19:23.424882Z","modules":[{"module_id":"network","semantic_version":"1.0.0","module_uuid":"01a2c676-2d53-72c1-bc49-d06abcc6b19d","version_uuid":"01a2c676-2d65-729d-9989-579616da673b"}]}');
INSERT INTO deployments VALUES(2,'01a2c676-321f-7304-a5f7-f34f8f9142ca','01a2c676-31fb-7220-9aeb-faa9fa9617df','{"id":"01a2c676-321f-7304-a5f7-f34f8f9142ca","project_id":"shop","environment_id":"asia","environment_uuid":"01a2c676-31fb-7220-9aeb-faa9fa9617df","status":"failed","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","created_at":"2026-12-30T10:19:24.574714Z","modules":[]}');
INSERT INTO deployments VALUES(3,'01a2c676-348d-7711-8ca5-912f7ec5edd3','01a2c676-348c-719b-9637-50753a4756f6','{"id":"01a2c676-348d-7711-8ca5-912f7ec5edd3","project_id":"live","environment_id":"prod","environment_uuid":"01a2c676-348c-719b-9637-50753a4756f6","status":"started","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","created_at":"2026-12-30T10:19:25.19699Z","modules":[{"module_id":"files","semantic_version":"1.0.0","module_uuid":"01a2c676-331c-7336-9526-514312a40a83","version_uuid":"01a2c676-3321-73a6-abd4-1e58086adf45"}],"root":"live/prod","origin":{"repository":"","root":"live/prod","workspace":"default","state":{"is_empty":true}},"calls":[{"key":"it","source":"example.com/files at v1.0.0","evidence_id":"f01ea742c66f0178eec9cee31bb475b3eee08c42b9fc2bdb2763d3d75d4c5829"}]}');
INSERT INTO deployments VALUES(4,'01a2c676-350f-750c-9a6a-82b172da3b04','01a2c676-348c-719b-9637-50753a4756f6','{"id":"01a2c676-350f-750c-9a6a-82b172da3b04","project_id":"live","environment_id":"prod","environment_uuid":"01a2c676-348c-719b-9637-50753a4756f6","status":"succeeded","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","created_at":"2026-12-30T10:19:25.327179Z","modules":[{"module_id":"files","semantic_version":"1.0.0","module_uuid":"01a2c676-331c-7336-9526-514312a40a83","version_uuid":"01a2c676-3321-73a6-abd4-1e58086adf45"}],"root":"live/prod","origin":{"repository":"","root":"live/prod","workspace":"default","state":{"lineage":"089d5d53-ffe5-1a0a-cbc7-e56cd750f605","is_empty":false}},"calls":[{"key":"it","source":"example.com/files at v1.0.0","evidence_id":"f01ea742c66f0178eec9cee31bb475b3eee08c42b9fc2bdb2763d3d75d4c5829"}]}');
INSERT INTO deployments VALUES(5,'01a2c676-3705-74fb-a634-51782628cc6d','01a2c676-3704-7003-878d-2487cb808b6d','{"id":"01a2c676-3705-74fb-a634-51782628cc6d","project_id":"hosted","environment_id":"prod","environment_uuid":"01a2c676-3704-7003-878d-2487cb808b6d","status":"succeeded","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","created_at":"2026-12-30T10:19:25.829345Z","modules":[],"root":".","origin":{"repository":"","root":".","workspace":"default","state":{"lineage":"efbc929e-16a9-2bb6-57de-d3865eff0ce8","is_empty":false}}}');
CREATE TABLE deployed_versions (
    deployment_id    TEXT NOT NULL REFERENCES deployments (id),
    module_uuid      TEXT NOT NULL,
    version_uuid     TEXT NOT NULL REFERENCES versions (uuid), deployment_sequence BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (deployment_id, module_uuid, version_uuid)
);
INSERT INTO deployed_versions VALUES('01a2c676-2da4-7213-91b0-b5551a108a7d','01a2c676-2d53-72c1-bc49-d06abcc6b19d','01a2c676-2d65-729d-9989-579616da673b',1);
INSERT INTO deployed_versions VALUES('01a2c676-348d-7711-8ca5-912f7ec5edd3','01a2c676-331c-7336-9526-514312a40a83','01a2c676-3321-73a6-abd4-1e58086adf45',3);
INSERT INTO deployed_versions VALUES('01a2c676-350f-750c-9a6a-82b172da3b04','01a2c676-331c-7336-9526-514312a40a83','01a2c676-3321-73a6-abd4-1e58086adf45',4);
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
INSERT INTO pins VALUES(1,'01a2c676-2f2a-7128-b651-4e539fa4d344','default','01a2c676-2d51-705f-bd14-76ab27730f0f','01a2c676-2d53-72c1-bc49-d06abcc6b19d','01a2c676-2d65-729d-9989-579616da673b','active','{"id":"01a2c676-2f2a-7128-b651-4e539fa4d344","org_id":"default","project_uuid":"01a2c676-2d47-712a-9c8c-3fd2510d527f","project_id":"shop","environment_uuid":"01a2c676-2d51-705f-bd14-76ab27730f0f","environment_id":"europe","module_uuid":"01a2c676-2d53-72c1-bc49-d06abcc6b19d","version_uuid":"01a2c676-2d65-729d-9989-579616da673b","status":"active","resource_version":1,"activation_event_id":"01a2c676-2f2a-7128-b651-4e54e06c2bb8","created_by":"617bacd3-03e7-58ba-9447-05b47802e801","created_at":"2026-12-30T10:19:23.817353Z","updated_at":"2026-12-30T10:19:23.817353Z"}');
CREATE TABLE pin_events (
    sequence         INTEGER PRIMARY KEY,
    pin_id           TEXT NOT NULL REFERENCES pins (id),
    revision         BIGINT NOT NULL,
    record           TEXT NOT NULL,
    UNIQUE (pin_id, revision)
);
INSERT INTO pin_events VALUES(1,'01a2c676-2f2a-7128-b651-4e539fa4d344',1,'{"sequence":0,"id":"01a2c676-2f2a-7128-b651-4e54e06c2bb8","pin_id":"01a2c676-2f2a-7128-b651-4e539fa4d344","revision":0,"event_type":"created","to_status":"active","activation_event_id":"01a2c676-2f2a-7128-b651-4e54e06c2bb8","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","actor_type":"user","reason":"Change freeze until January","created_at":"2026-12-30T10:19:23.817353Z"}');
INSERT INTO pin_events VALUES(2,'01a2c676-2f2a-7128-b651-4e539fa4d344',2,'{"sequence":0,"id":"01a2c676-2f3d-73b9-8034-4429351ad410","pin_id":"01a2c676-2f2a-7128-b651-4e539fa4d344","revision":0,"event_type":"note_added","from_status":"active","to_status":"active","activation_event_id":"01a2c676-2f2a-7128-b651-4e54e06c2bb8","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","actor_type":"user","note":"The freeze now lasts until February","created_at":"2026-12-30T10:19:23.837234Z"}');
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
INSERT INTO support_lines VALUES('01a2c676-2d53-72c1-bc49-d06abcc6b19d','1.0','2099-03-31','1.0.0','Payments moves after its audit','tester','2026-12-30T10:19:23.796622Z');
INSERT INTO support_lines VALUES('01a2c676-30eb-7214-b893-043c5fa02fdb','1.0',NULL,'1.0.1','Audit','tester','2026-12-30T10:19:24.689872Z');
CREATE TABLE version_sources (
    org              TEXT NOT NULL,
    -- `module_source` without its query, or as much of it as an index can hold.
    address          TEXT NOT NULL,
    version_uuid     TEXT NOT NULL PRIMARY KEY REFERENCES versions (uuid)
);
INSERT INTO version_sources VALUES('default','git::https://example.com/modules.git//network','01a2c676-2d65-729d-9989-579616da673b');
INSERT INTO version_sources VALUES('default','terraform-aws-modules/vpc/aws','01a2c676-2f1b-775f-843c-0d9a62941bd7');
INSERT INTO version_sources VALUES('default','terraform-aws-modules/vpc/aws','01a2c676-2f1e-7412-81d9-b936b799ebb1');
INSERT INTO version_sources VALUES('default','terraform-aws-modules/vpc/aws','01a2c676-2f1f-7223-9213-7b1ef3cb3d86');
INSERT INTO version_sources VALUES('default','inline','01a2c676-2f21-77f5-b04f-e5860663a625');
INSERT INTO version_sources VALUES('default','git::https://example.com/modules.git//network','01a2c676-2f25-76d4-b8b7-8575a6fdcb07');
INSERT INTO version_sources VALUES('default','git::https://example.com/modules.git//network','01a2c676-2f46-71eb-99cd-620bb77982fc');
INSERT INTO version_sources VALUES('default','inline','01a2c676-3127-74b3-a17a-681a0ec8d7ae');
INSERT INTO version_sources VALUES('default','inline','01a2c676-3162-73b2-80eb-9ec785341506');
INSERT INTO version_sources VALUES('default','git::https://example.com/files.git','01a2c676-3321-73a6-abd4-1e58086adf45');
INSERT INTO version_sources VALUES('default','git::https://example.com/files.git','01a2c676-336d-7392-847b-1a8804755b04');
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
INSERT INTO feed VALUES(1,'default','module','network',NULL,NULL,1798625963347016,'{"id":"01a2c676-2d54-71a3-a916-43e3aac896bc","type":"module.created","org_id":"default","created_at":"2026-12-30T10:19:23.347016Z","actor_name":"tester","module_id":"network"}',NULL);
INSERT INTO feed VALUES(2,'default','version','network',NULL,NULL,1798625963365137,'{"id":"01a2c676-2d67-72f4-af03-0ce6d0216ba5","type":"version.published","org_id":"default","created_at":"2026-12-30T10:19:23.365137Z","actor_name":"tester","module_id":"network","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(3,'default','version','network',NULL,NULL,1798625963365137,'{"id":"01a2c676-2d67-72f4-af03-0ce8e70aa482","type":"version.promoted","org_id":"default","created_at":"2026-12-30T10:19:23.365137Z","actor_name":"tester","reason":"First release","module_id":"network","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(4,'default','deployment',NULL,'01a2c676-2d47-712a-9c8c-3fd2510d527f','01a2c676-2d51-705f-bd14-76ab27730f0f',1798625963424882,'{"id":"01a2c676-2dac-7573-ac78-f7bd6882f72f","type":"deployment.succeeded","org_id":"default","created_at":"2026-12-30T10:19:23.424882Z","actor_name":"tester","environment":"shop/europe","modules":["network@1.0.0"]}',NULL);
INSERT INTO feed VALUES(5,'default','support','network',NULL,NULL,1798625963796622,'{"id":"01a2c676-2f16-7123-b10a-923fcdec709b","type":"support.started","org_id":"default","created_at":"2026-12-30T10:19:23.796622Z","actor_name":"tester","reason":"Payments moves after its audit","module_id":"network","line":"1.0","until":"2099-03-31"}',NULL);
INSERT INTO feed VALUES(6,'default','module','vpc',NULL,NULL,1798625963801227,'{"id":"01a2c676-2f1a-75cb-b804-e81aa3fd5e04","type":"module.created","org_id":"default","created_at":"2026-12-30T10:19:23.801227Z","actor_name":"tester","module_id":"vpc"}',NULL);
INSERT INTO feed VALUES(7,'default','version','vpc',NULL,NULL,1798625963801227,'{"id":"01a2c676-2f1c-704f-ac91-4f7c23c5f4e3","type":"version.published","org_id":"default","created_at":"2026-12-30T10:19:23.801227Z","actor_name":"tester","module_id":"vpc","semantic_version":"1.0.1"}',NULL);
INSERT INTO feed VALUES(8,'default','version','vpc',NULL,NULL,1798625963801227,'{"id":"01a2c676-2f1d-70d5-b45d-9400c071e1c5","type":"version.defective","org_id":"default","created_at":"2026-12-30T10:19:23.801227Z","actor_name":"tester","reason":"Opens port 22","module_id":"vpc","semantic_version":"1.0.1","affected_environments":[],"unknown_environments":1}','defective');
INSERT INTO feed VALUES(9,'default','version','vpc',NULL,NULL,1798625963801227,'{"id":"01a2c676-2f1e-7412-81d9-b9386e34e6a1","type":"version.published","org_id":"default","created_at":"2026-12-30T10:19:23.801227Z","actor_name":"tester","module_id":"vpc","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(10,'default','version','vpc',NULL,NULL,1798625963801227,'{"id":"01a2c676-2f1f-7223-9213-7b1d0fdcd3ee","type":"version.promoted","org_id":"default","created_at":"2026-12-30T10:19:23.801227Z","actor_name":"tester","reason":"CHG-1042","module_id":"vpc","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(11,'default','version','vpc',NULL,NULL,1798625963801227,'{"id":"01a2c676-2f20-7428-ab43-642425332f7c","type":"version.published","org_id":"default","created_at":"2026-12-30T10:19:23.801227Z","actor_name":"tester","module_id":"vpc","semantic_version":"1.1.0"}',NULL);
INSERT INTO feed VALUES(12,'default','version','vpc',NULL,NULL,1798625963801227,'{"id":"01a2c676-2f20-7428-ab43-6426ce21f648","type":"version.deprecated","org_id":"default","created_at":"2026-12-30T10:19:23.801227Z","actor_name":"tester","reason":"CHG-1042","module_id":"vpc","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(13,'default','version','vpc',NULL,NULL,1798625963801227,'{"id":"01a2c676-2f20-7428-ab43-64284b9f170c","type":"version.promoted","org_id":"default","created_at":"2026-12-30T10:19:23.801227Z","actor_name":"tester","reason":"CHG-1042","module_id":"vpc","semantic_version":"1.1.0"}',NULL);
INSERT INTO feed VALUES(14,'default','version','vpc',NULL,NULL,1798625963801227,'{"id":"01a2c676-2f21-77f5-b04f-e588a92b11c8","type":"version.published","org_id":"default","created_at":"2026-12-30T10:19:23.801227Z","actor_name":"tester","module_id":"vpc","semantic_version":"1.2.0-rc.1"}',NULL);
INSERT INTO feed VALUES(15,'default','version','network',NULL,NULL,1798625963811999,'{"id":"01a2c676-2f26-7419-89eb-21753da2769d","type":"version.published","org_id":"default","created_at":"2026-12-30T10:19:23.811999Z","actor_name":"tester","module_id":"network","semantic_version":"1.1.0-rc.1"}',NULL);
INSERT INTO feed VALUES(16,'default','pin','network','01a2c676-2d47-712a-9c8c-3fd2510d527f','01a2c676-2d51-705f-bd14-76ab27730f0f',1798625963817353,'{"id":"01a2c676-2f2a-7128-b651-4e5543dbe0c3","type":"pin.created","org_id":"default","created_at":"2026-12-30T10:19:23.817353Z","actor_name":"tester","reason":"Change freeze until January","module_id":"network","semantic_version":"1.0.0","environment":"shop/europe"}',NULL);
INSERT INTO feed VALUES(17,'default','pin','network','01a2c676-2d47-712a-9c8c-3fd2510d527f','01a2c676-2d51-705f-bd14-76ab27730f0f',1798625963837234,'{"id":"01a2c676-2f3d-73b9-8034-442a2fea2145","type":"pin.noted","org_id":"default","created_at":"2026-12-30T10:19:23.837234Z","actor_name":"tester","reason":"The freeze now lasts until February","module_id":"network","semantic_version":"1.0.0","environment":"shop/europe"}',NULL);
INSERT INTO feed VALUES(18,'default','version','network',NULL,NULL,1798625963844074,'{"id":"01a2c676-2f46-71eb-99cd-620abb174c86","type":"version.deprecated","org_id":"default","created_at":"2026-12-30T10:19:23.844074Z","actor_name":"tester","reason":"The candidate ran in staging for a week","module_id":"network","semantic_version":"1.1.0-rc.1"}',NULL);
INSERT INTO feed VALUES(19,'default','version','network',NULL,NULL,1798625963844074,'{"id":"01a2c676-2f47-70b1-a888-fbd7351443ff","type":"version.published","org_id":"default","created_at":"2026-12-30T10:19:23.844074Z","actor_name":"tester","module_id":"network","semantic_version":"1.1.0"}',NULL);
INSERT INTO feed VALUES(20,'default','version','network',NULL,NULL,1798625963864664,'{"id":"01a2c676-2f59-740f-bd45-8f2abcdfef9a","type":"version.deprecated","org_id":"default","created_at":"2026-12-30T10:19:23.864664Z","actor_name":"tester","reason":"Approved for all environments","module_id":"network","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(21,'default','version','network',NULL,NULL,1798625963864664,'{"id":"01a2c676-2f5a-73c5-b2b1-70b2b58c79fc","type":"version.promoted","org_id":"default","created_at":"2026-12-30T10:19:23.864664Z","actor_name":"tester","reason":"Approved for all environments","module_id":"network","semantic_version":"1.1.0"}',NULL);
INSERT INTO feed VALUES(22,'default','module','bucket',NULL,NULL,1798625964267259,'{"id":"01a2c676-30ec-7743-b861-38e54036e847","type":"module.created","org_id":"default","created_at":"2026-12-30T10:19:24.267259Z","actor_name":"tester","module_id":"bucket"}',NULL);
INSERT INTO feed VALUES(23,'default','module','retired',NULL,NULL,1798625964295825,'{"id":"01a2c676-3108-73ed-ba65-79409dc08ad0","type":"module.created","org_id":"default","created_at":"2026-12-30T10:19:24.295825Z","actor_name":"tester","module_id":"retired"}',NULL);
INSERT INTO feed VALUES(24,'default','version','bucket',NULL,NULL,1798625964324911,'{"id":"01a2c676-3128-7122-bb46-ba5a92bf2fa4","type":"version.published","org_id":"default","created_at":"2026-12-30T10:19:24.324911Z","actor_name":"tester","module_id":"bucket","semantic_version":"1.0.0+build"}',NULL);
INSERT INTO feed VALUES(25,'default','version','bucket',NULL,NULL,1798625964353515,'{"id":"01a2c676-3143-7795-95f0-036087f23dd5","type":"version.promoted","org_id":"default","created_at":"2026-12-30T10:19:24.353515Z","actor_name":"tester","reason":"Ready","module_id":"bucket","semantic_version":"1.0.0+build"}',NULL);
INSERT INTO feed VALUES(26,'default','version','bucket',NULL,NULL,1798625964384736,'{"id":"01a2c676-3163-76fc-b041-e91e29ba2c38","type":"version.published","org_id":"default","created_at":"2026-12-30T10:19:24.384736Z","actor_name":"tester","module_id":"bucket","semantic_version":"1.0.1"}',NULL);
INSERT INTO feed VALUES(27,'default','version','bucket',NULL,NULL,1798625964415093,'{"id":"01a2c676-3181-7338-b6d0-afe716b58e51","type":"version.deprecated","org_id":"default","created_at":"2026-12-30T10:19:24.415093Z","actor_name":"tester","reason":"Ready","module_id":"bucket","semantic_version":"1.0.0+build"}',NULL);
INSERT INTO feed VALUES(28,'default','version','bucket',NULL,NULL,1798625964415093,'{"id":"01a2c676-3181-7338-b6d0-afe91c8e5174","type":"version.promoted","org_id":"default","created_at":"2026-12-30T10:19:24.415093Z","actor_name":"tester","reason":"Ready","module_id":"bucket","semantic_version":"1.0.1"}',NULL);
INSERT INTO feed VALUES(29,'default','version','bucket',NULL,NULL,1798625964443837,'{"id":"01a2c676-319d-75f8-9ce5-7127fc235dc4","type":"version.defective","org_id":"default","created_at":"2026-12-30T10:19:24.443837Z","actor_name":"tester","reason":"Leaks","module_id":"bucket","semantic_version":"1.0.0+build","affected_environments":[],"unknown_environments":1}','defective');
INSERT INTO feed VALUES(30,'default','module','retired',NULL,NULL,1798625964473337,'{"id":"01a2c676-31ba-7288-b869-eab19c46dcf9","type":"module.archived","org_id":"default","created_at":"2026-12-30T10:19:24.473337Z","actor_name":"tester","reason":"Unused","module_id":"retired"}',NULL);
INSERT INTO feed VALUES(31,'default','deployment',NULL,'01a2c676-2d47-712a-9c8c-3fd2510d527f','01a2c676-31fb-7220-9aeb-faa9fa9617df',1798625964574714,'{"id":"01a2c676-3220-71ca-8f80-63ebf8d69418","type":"deployment.failed","org_id":"default","created_at":"2026-12-30T10:19:24.574714Z","actor_name":"tester","environment":"shop/asia"}',NULL);
INSERT INTO feed VALUES(32,'default','token',NULL,NULL,NULL,1798625964614872,'{"id":"01a2c676-3246-732e-98a1-e78a9d421f54","type":"token.created","org_id":"default","created_at":"2026-12-30T10:19:24.614872Z","actor_name":"tester","token_name":"scoped"}',NULL);
INSERT INTO feed VALUES(33,'default','token',NULL,NULL,NULL,1798625964653946,'{"id":"01a2c676-326d-71ee-9bb0-95b66d41ff47","type":"token.rotated","org_id":"default","created_at":"2026-12-30T10:19:24.653946Z","actor_name":"tester","until":"2027-03-30T10:19:24.653931Z","token_name":"scoped"}',NULL);
INSERT INTO feed VALUES(34,'default','support','bucket',NULL,NULL,1798625964689872,'{"id":"01a2c676-3293-7306-b98c-435247b1aca5","type":"support.started","org_id":"default","created_at":"2026-12-30T10:19:24.689872Z","actor_name":"tester","reason":"Audit","module_id":"bucket","line":"1.0"}',NULL);
INSERT INTO feed VALUES(35,'default','token',NULL,NULL,NULL,1798625964718160,'{"id":"01a2c676-32ae-7343-878f-cc883afafdf0","type":"token.created","org_id":"default","created_at":"2026-12-30T10:19:24.71816Z","actor_name":"tester","token_name":"owner"}',NULL);
INSERT INTO feed VALUES(36,'default','trust',NULL,NULL,NULL,1798625964744918,'{"id":"01a2c676-32c8-71cc-8a5f-9cb85cbfcba4","type":"trust.created","org_id":"default","created_at":"2026-12-30T10:19:24.744918Z","actor_name":"tester","trust_name":"jobs"}',NULL);
INSERT INTO feed VALUES(37,'default','module','files',NULL,NULL,1798625964828502,'{"id":"01a2c676-331d-70f1-a8b2-b4d7cc0bbe32","type":"module.created","org_id":"default","created_at":"2026-12-30T10:19:24.828502Z","actor_name":"tester","module_id":"files"}',NULL);
INSERT INTO feed VALUES(38,'default','version','files',NULL,NULL,1798625964831497,'{"id":"01a2c676-3322-70bf-94a2-a4e261487f53","type":"version.published","org_id":"default","created_at":"2026-12-30T10:19:24.831497Z","actor_name":"tester","module_id":"files","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(39,'default','version','files',NULL,NULL,1798625964831497,'{"id":"01a2c676-3323-73c2-9ba2-86390ffd4fc2","type":"version.promoted","org_id":"default","created_at":"2026-12-30T10:19:24.831497Z","actor_name":"tester","reason":"Next","module_id":"files","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(40,'default','version','files',NULL,NULL,1798625964907569,'{"id":"01a2c676-336e-73a4-84fb-4d299f5232fd","type":"version.published","org_id":"default","created_at":"2026-12-30T10:19:24.907569Z","actor_name":"tester","module_id":"files","semantic_version":"1.1.0"}',NULL);
INSERT INTO feed VALUES(41,'default','version','files',NULL,NULL,1798625964907569,'{"id":"01a2c676-336e-73a4-84fb-4d2bddab82af","type":"version.deprecated","org_id":"default","created_at":"2026-12-30T10:19:24.907569Z","actor_name":"tester","reason":"Next","module_id":"files","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(42,'default','version','files',NULL,NULL,1798625964907569,'{"id":"01a2c676-336e-73a4-84fb-4d2ddf40ce8b","type":"version.promoted","org_id":"default","created_at":"2026-12-30T10:19:24.907569Z","actor_name":"tester","reason":"Next","module_id":"files","semantic_version":"1.1.0"}',NULL);
INSERT INTO feed VALUES(43,'default','version','files',NULL,NULL,1798625964945446,'{"id":"01a2c676-3393-7692-998a-bb6c18e5ec21","type":"version.deprecated","org_id":"default","created_at":"2026-12-30T10:19:24.945446Z","actor_name":"tester","reason":"Slow","module_id":"files","semantic_version":"1.1.0"}',NULL);
INSERT INTO feed VALUES(44,'default','version','files',NULL,NULL,1798625964945446,'{"id":"01a2c676-3393-7692-998a-bb6e264e3a2e","type":"version.restored","org_id":"default","created_at":"2026-12-30T10:19:24.945446Z","actor_name":"tester","reason":"Slow","module_id":"files","semantic_version":"1.0.0","rolled_back_from":"1.1.0"}','rollback');
INSERT INTO feed VALUES(45,'default','deployment',NULL,'01a2c676-3489-718a-948e-243a50d643fe','01a2c676-348c-719b-9637-50753a4756f6',1798625965327179,'{"id":"01a2c676-3514-7351-a04a-2b7c13d000cd","type":"deployment.succeeded","org_id":"default","created_at":"2026-12-30T10:19:25.327179Z","actor_name":"tester","environment":"live/prod","modules":["files@1.0.0"]}',NULL);
INSERT INTO feed VALUES(46,'default','deployment',NULL,'01a2c676-3701-7722-9b61-6b3901a93be7','01a2c676-3704-7003-878d-2487cb808b6d',1798625965829345,'{"id":"01a2c676-3706-7385-b27e-f7d73fed95bc","type":"deployment.succeeded","org_id":"default","created_at":"2026-12-30T10:19:25.829345Z","actor_name":"tester","environment":"hosted/prod"}',NULL);
INSERT INTO feed VALUES(47,'default','token',NULL,NULL,NULL,1798625966272745,'{"id":"01a2c676-38c0-71f8-837c-0e6d3248832d","type":"token.created","org_id":"default","created_at":"2026-12-30T10:19:26.272745Z","actor_name":"tester","token_name":"reader"}',NULL);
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
INSERT INTO webhooks VALUES('default','never','http://127.0.0.1:9/hook','whsec_ODIyOGEyMmIzOTcxMTcxNzc2NjQ5Mjc2MWJlZDY4MjE0Yjg0ZjhkMjVlY2FkYzE1MWE2NjE4NDc1ZjdlODJhNw==','json','["token.deleted"]','2026-12-30T10:19:25.392573Z',45,NULL,0,NULL,NULL,0,NULL,NULL);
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
INSERT INTO evidence VALUES('default','f01ea742c66f0178eec9cee31bb475b3eee08c42b9fc2bdb2763d3d75d4c5829','{"source":{"package":"example.com/files","is_registry":false,"directory":"","reference":"v1.0.0","commit":"98ff7b5671c56c72ac0f70fc9084a90e05dbfc47"},"files":{"main.tf":"431a5eee264a11c2d674a0f264cad962"},"digest":"sha256:bb70ed17608701e927513ae87de30ab008eef64da788d359de86f0a3770d4e11","is_local":false,"is_reused":false,"foreign_files":[]}');
CREATE TABLE version_keys (
    org              TEXT NOT NULL,
    content_key      TEXT NOT NULL,
    version_uuid     TEXT NOT NULL REFERENCES versions (uuid),
    directory        TEXT NOT NULL,
    PRIMARY KEY (org, content_key, version_uuid, directory)
);
INSERT INTO version_keys VALUES('default','commit 4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10','01a2c676-2d65-729d-9989-579616da673b','');
INSERT INTO version_keys VALUES('default','commit 4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10','01a2c676-2f25-76d4-b8b7-8575a6fdcb07','');
INSERT INTO version_keys VALUES('default','commit 4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10','01a2c676-2f46-71eb-99cd-620bb77982fc','');
INSERT INTO version_keys VALUES('default','digest sha256:bb70ed17608701e927513ae87de30ab008eef64da788d359de86f0a3770d4e11','01a2c676-3321-73a6-abd4-1e58086adf45','');
INSERT INTO version_keys VALUES('default','file 431a5eee264a11c2d674a0f264cad962','01a2c676-3321-73a6-abd4-1e58086adf45','');
INSERT INTO version_keys VALUES('default','digest sha256:a4e24d34c08f34227f8fd0f4814e6d852c7029d532fad1f81188d32958f8b55e','01a2c676-336d-7392-847b-1a8804755b04','');
INSERT INTO version_keys VALUES('default','file 88c625faa44a6187b789fdde9acaf7c4','01a2c676-336d-7392-847b-1a8804755b04','');
CREATE TABLE holdings (
    environment_uuid TEXT NOT NULL PRIMARY KEY REFERENCES environments (uuid),
    record           TEXT NOT NULL
);
INSERT INTO holdings VALUES('01a2c676-2d51-705f-bd14-76ab27730f0f','{"states":[{"calls":[{"key":"*","module_uuid":"01a2c676-2d53-72c1-bc49-d06abcc6b19d","version_uuid":"01a2c676-2d65-729d-9989-579616da673b"}],"open_applies":[]}],"succeeded_at":"2026-12-30T10:19:23.424882Z"}');
INSERT INTO holdings VALUES('01a2c676-31fb-7220-9aeb-faa9fa9617df','{"states":[{"calls":[],"open_applies":[{"id":"01a2c676-321f-7304-a5f7-f34f8f9142ca","calls":[{"key":"*"}]}]}]}');
INSERT INTO holdings VALUES('01a2c676-348c-719b-9637-50753a4756f6','{"states":[{"origin":{"repository":"","root":"live/prod","workspace":"default","state":{"lineage":"089d5d53-ffe5-1a0a-cbc7-e56cd750f605","is_empty":false}},"calls":[{"key":"it","source":"example.com/files at v1.0.0","evidence_id":"f01ea742c66f0178eec9cee31bb475b3eee08c42b9fc2bdb2763d3d75d4c5829"}],"open_applies":[]}],"succeeded_at":"2026-12-30T10:19:25.327179Z"}');
INSERT INTO holdings VALUES('01a2c676-3704-7003-878d-2487cb808b6d','{"states":[{"origin":{"repository":"","root":".","workspace":"default","state":{"lineage":"efbc929e-16a9-2bb6-57de-d3865eff0ce8","is_empty":false}},"calls":[],"open_applies":[]}],"succeeded_at":"2026-12-30T10:19:25.829345Z"}');
CREATE TABLE held_versions (
    environment_uuid TEXT NOT NULL REFERENCES environments (uuid),
    module_uuid      TEXT NOT NULL,
    version_uuid     TEXT NOT NULL REFERENCES versions (uuid),
    -- 0 if only an apply that has not succeeded has it.
    is_applied       BIGINT NOT NULL,
    PRIMARY KEY (environment_uuid, module_uuid, version_uuid)
);
INSERT INTO held_versions VALUES('01a2c676-2d51-705f-bd14-76ab27730f0f','01a2c676-2d53-72c1-bc49-d06abcc6b19d','01a2c676-2d65-729d-9989-579616da673b',1);
INSERT INTO held_versions VALUES('01a2c676-348c-719b-9637-50753a4756f6','01a2c676-331c-7336-9526-514312a40a83','01a2c676-3321-73a6-abd4-1e58086adf45',1);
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
INSERT INTO held_keys VALUES('01a2c676-348c-719b-9637-50753a4756f6','commit 98ff7b5671c56c72ac0f70fc9084a90e05dbfc47');
INSERT INTO held_keys VALUES('01a2c676-348c-719b-9637-50753a4756f6','first commit 98ff7b5671c56c72ac0f70fc9084a90e05dbfc47');
INSERT INTO held_keys VALUES('01a2c676-348c-719b-9637-50753a4756f6','first digest sha256:bb70ed17608701e927513ae87de30ab008eef64da788d359de86f0a3770d4e11');
INSERT INTO held_keys VALUES('01a2c676-348c-719b-9637-50753a4756f6','first file 431a5eee264a11c2d674a0f264cad962');
INSERT INTO held_keys VALUES('01a2c676-348c-719b-9637-50753a4756f6','first place d66a1e566f9a76128a3e53349f71d7727e4e1c6367ad62018512d5fd88490243');
CREATE TABLE scans (
    org              TEXT NOT NULL,
    repository       TEXT NOT NULL,
    roots            BIGINT NOT NULL,
    scanned_at       TEXT NOT NULL,
    PRIMARY KEY (org, repository)
);
INSERT INTO scans VALUES('default','roots',1,'2026-12-30T10:19:25.368149Z');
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
INSERT INTO trusts VALUES('default','jobs','c6e52b5e-3932-49b8-bc77-a7023fe509f4','https://ci.example.com','{"name":"jobs","org_id":"default","uuid":"c6e52b5e-3932-49b8-bc77-a7023fe509f4","issuer":"https://ci.example.com","audience":"us","claims":{"id":"1"},"permissions":["deployment_write"],"project":"shop","environment":"{environment}","modules":[],"registry_gate":"protect","created_at":"2026-12-30T10:19:24.743110647Z"}');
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
