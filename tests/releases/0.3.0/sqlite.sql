PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE octl_store (uuid TEXT NOT NULL, schema_version BIGINT NOT NULL);
INSERT INTO octl_store VALUES('258e2605-3b30-4009-b452-f5c950fe9e65',14);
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
INSERT INTO resource_types VALUES('default','network','{"id":"network","description":"A private network","output_schema":{},"module_contract":{"properties":{"module_params":{"required":["cidr"]}},"type":"object"},"is_developer_accessible":true}','active',1,'2026-12-31T02:09:02.572732Z','{}');
INSERT INTO resource_types VALUES('default','terraform-module','{"id":"terraform-module","output_schema":{},"is_developer_accessible":true}','active',1,'2026-12-31T02:09:02.86342Z','{}');
INSERT INTO resource_types VALUES('default','any','{"id":"any","output_schema":{},"is_developer_accessible":true}','active',1,'2026-12-31T02:09:03.128553Z','{}');
CREATE TABLE module_providers (
    org              TEXT NOT NULL,
    name             TEXT NOT NULL,
    settings         TEXT NOT NULL,
    created_at       TEXT NOT NULL,
    PRIMARY KEY (org, name)
);
INSERT INTO module_providers VALUES('default','aws.europe','{"source":"hashicorp/aws","version_constraint":"~> 6.0","configuration":{"region":"eu-west-1"}}','2026-12-31T02:09:02.857285Z');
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
INSERT INTO modules VALUES('01a2c9db-9c74-72a3-b29a-9326431493c3','default','network','network','{"display_name":"Network","description":"","tags":{"team":"platform"}}','active',3,'01a2c9db-9d9b-71fe-a81d-184ec1368431','01a2c9db-9c7f-7538-b8c1-8685fa5d37b8','01a2c9db-9d9b-71fe-a81d-184ec1368431',2,'2026-12-31T02:09:02.57992Z','{}','01a2c9db-9c7f-7538-b8c1-8685fa5d37b8','[]');
INSERT INTO modules VALUES('01a2c9db-9d8f-719f-bba1-b25e660ac829','default','vpc','terraform-module','{"display_name":"vpc","description":"","tags":{}}','active',3,'01a2c9db-9d92-7556-a38a-d26c61b4f887','01a2c9db-9d91-7126-a9a5-baec39490445','01a2c9db-9d92-7556-a38a-d26c61b4f887',2,'2026-12-31T02:09:02.86342Z','{}','01a2c9db-9d91-7126-a9a5-baec39490445','[]');
INSERT INTO modules VALUES('01a2c9db-9ea9-72b0-990a-9aa38f441cef','default','bucket','any','{"display_name":"bucket","description":"","tags":{"für":"alle"}}','active',3,'01a2c9db-9ef4-73e7-97e1-b60bc5fdd3ae','01a2c9db-9ece-7514-89c5-d55d2ab1fc93','01a2c9db-9ef4-73e7-97e1-b60bc5fdd3ae',2,'2026-12-31T02:09:03.145084Z','{}','01a2c9db-9ece-7514-89c5-d55d2ab1fc93','[]');
INSERT INTO modules VALUES('01a2c9db-9ebb-760b-9020-c45da2cc6c20','default','retired','any','{"display_name":"retired","description":"","tags":{"für":"alle"}}','archived',2,NULL,NULL,NULL,0,'2026-12-31T02:09:03.163181Z','{"archived_at":"2026-12-31T02:09:03.279757Z","archived_by":"617bacd3-03e7-58ba-9447-05b47802e801","archive_reason":"Unused"}',NULL,'[]');
INSERT INTO modules VALUES('01a2c9db-9ff6-74b7-be0c-a5338f1a46a8','default','files','terraform-module','{"display_name":"files","description":"","tags":{}}','active',4,'01a2c9db-9ff8-77cc-89e0-94ffcea348a2','01a2c9db-a029-70db-b212-a3e806deda19','01a2c9db-9ff8-77cc-89e0-94ffcea348a2',2,'2026-12-31T02:09:03.478525Z','{}','01a2c9db-a029-70db-b212-a3e806deda19','[{"semantic_version":"1.1.0","at":"2026-12-31T02:09:03.554026Z"}]');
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
INSERT INTO catalogue_events VALUES(1,'default','module 01a2c9db-9ebb-760b-9020-c45da2cc6c20','module.archived','617bacd3-03e7-58ba-9447-05b47802e801','tester','Unused','2026-12-31T02:09:03.279757Z');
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
    ('superseded', 'history', 'rolled_back', 'withdrawn', 'never_promoted')), source_tag TEXT, package_id TEXT, sort_key TEXT COLLATE BINARY NOT NULL DEFAULT '', republished_from TEXT,
    UNIQUE (module_uuid, number)
);
INSERT INTO versions VALUES(1,'01a2c9db-9c7f-7538-b8c1-8685fa5d37b8','01a2c9db-9c74-72a3-b29a-9326431493c3','1.0.0','v1','deprecated',3,'','4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-31T02:09:02.590848Z','superseded',NULL,NULL,'001100100010~ ',NULL);
INSERT INTO versions VALUES(2,'01a2c9db-9d8b-77a1-87a2-47d25c9cd012','01a2c9db-9c74-72a3-b29a-9326431493c3','1.1.0-rc.1','managed','deprecated',2,'','4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-31T02:09:02.857893Z','never_promoted',NULL,NULL,'0011001100101rc!00011 ',NULL);
INSERT INTO versions VALUES(3,'01a2c9db-9d90-7572-a855-27af77ecc492','01a2c9db-9d8f-719f-bba1-b25e660ac829','1.0.1','managed','defective',2,'','6.0.1','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-31T02:09:02.86342Z',NULL,NULL,NULL,'001100100011~ ',NULL);
INSERT INTO versions VALUES(4,'01a2c9db-9d91-7126-a9a5-baec39490445','01a2c9db-9d8f-719f-bba1-b25e660ac829','1.0.0','v1','deprecated',3,'','6.0.0','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-31T02:09:02.86342Z','superseded',NULL,NULL,'001100100010~ ',NULL);
INSERT INTO versions VALUES(5,'01a2c9db-9d92-7556-a38a-d26c61b4f887','01a2c9db-9d8f-719f-bba1-b25e660ac829','1.1.0','managed','default',2,'','6.1.0','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-31T02:09:02.86342Z',NULL,NULL,NULL,'001100110010~ ',NULL);
INSERT INTO versions VALUES(6,'01a2c9db-9d93-76b4-959e-7a741c3f7510','01a2c9db-9d8f-719f-bba1-b25e660ac829','1.2.0-rc.1','managed','proposed',1,'','','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-31T02:09:02.86342Z',NULL,NULL,NULL,'0011001200101rc!00011 ',NULL);
INSERT INTO versions VALUES(7,'01a2c9db-9d9b-71fe-a81d-184ec1368431','01a2c9db-9c74-72a3-b29a-9326431493c3','1.1.0','managed','default',2,'','4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10','Turns on flow logs.','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-31T02:09:02.874238Z',NULL,NULL,NULL,'001100110010~ ',NULL);
INSERT INTO versions VALUES(8,'01a2c9db-9ece-7514-89c5-d55d2ab1fc93','01a2c9db-9ea9-72b0-990a-9aa38f441cef','1.0.0+build','v1','defective',4,'','','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-31T02:09:03.181422Z',NULL,NULL,NULL,'001100100010~ build',NULL);
INSERT INTO versions VALUES(9,'01a2c9db-9ef4-73e7-97e1-b60bc5fdd3ae','01a2c9db-9ea9-72b0-990a-9aa38f441cef','1.0.1','managed','default',2,'','','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-31T02:09:03.219075Z',NULL,NULL,NULL,'001100100011~ ',NULL);
INSERT INTO versions VALUES(10,'01a2c9db-9ff8-77cc-89e0-94ffcea348a2','01a2c9db-9ff6-74b7-be0c-a5338f1a46a8','1.0.0','v1','default',4,'sha256:bb70ed17608701e927513ae87de30ab008eef64da788d359de86f0a3770d4e11','07841e4286e02f2c9b86767cdd23b26f1a10683c','- 1.0.0','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-31T02:09:03.480304Z',NULL,'{"name":"v1.0.0","committed_at":"2026-12-31T02:09:03Z"}','290b0b07cf490c46fe34687ad27b6fdeb079c1bc9536f03499e97a4a85c5157d','001100100010~ ',NULL);
INSERT INTO versions VALUES(11,'01a2c9db-a029-70db-b212-a3e806deda19','01a2c9db-9ff6-74b7-be0c-a5338f1a46a8','1.1.0','managed','deprecated',3,'sha256:a4e24d34c08f34227f8fd0f4814e6d852c7029d532fad1f81188d32958f8b55e','84cd22eef3625ab38074fdbba69411d1dbc20f4f','- 1.1.0','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-31T02:09:03.528603Z','rolled_back','{"name":"v1.1.0","committed_at":"2026-12-31T02:09:03Z"}','9d34c02e7533ac00caa60cc3856d3994909aac47aa4674798f4cf1f8b00090c7','001100110010~ ',NULL);
CREATE TABLE version_contents (
    version_uuid     TEXT NOT NULL PRIMARY KEY REFERENCES versions (uuid),
    content          TEXT NOT NULL
);
INSERT INTO version_contents VALUES('01a2c9db-9c7f-7538-b8c1-8685fa5d37b8','{"module_source":"git::https://example.com/modules.git//network?ref=4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","module_inputs":{},"module_params":{"cidr":{"type":"string"}},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2c9db-9d8b-77a1-87a2-47d25c9cd012','{"module_source":"git::https://example.com/modules.git//network?ref=4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","module_inputs":{"flow_logs":true},"module_params":{"cidr":{"type":"string"}},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2c9db-9d90-7572-a855-27af77ecc492','{"module_source":"terraform-aws-modules/vpc/aws","module_inputs":{},"module_params":{},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2c9db-9d91-7126-a9a5-baec39490445','{"module_source":"terraform-aws-modules/vpc/aws","module_inputs":{},"module_params":{},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2c9db-9d92-7556-a38a-d26c61b4f887','{"module_source":"terraform-aws-modules/vpc/aws","module_inputs":{},"module_params":{},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2c9db-9d93-76b4-959e-7a741c3f7510','{"module_source":"inline","module_source_code":"output \"id\" { value = \"vpc\" }","module_inputs":{},"module_params":{},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2c9db-9d9b-71fe-a81d-184ec1368431','{"module_source":"git::https://example.com/modules.git//network?ref=4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","module_inputs":{"flow_logs":true},"module_params":{"cidr":{"type":"string"}},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2c9db-9ece-7514-89c5-d55d2ab1fc93','{"module_source":"inline","module_source_code":"# é $${x} \\ ''\n","module_inputs":{"big":18446744073709551615,"half":0.5},"module_params":{},"provider_mapping":{},"dependencies":{"a":{"type":"any"}},"coprovisioned":[{"type":"any"}],"output_schema":{}}');
INSERT INTO version_contents VALUES('01a2c9db-9ef4-73e7-97e1-b60bc5fdd3ae','{"module_source":"inline","module_source_code":"# é $${x} \\ ''\n","module_inputs":{"big":18446744073709551615,"half":0.5},"module_params":{},"provider_mapping":{},"dependencies":{"a":{"type":"any"}},"coprovisioned":[{"type":"any"}],"output_schema":{}}');
INSERT INTO version_contents VALUES('01a2c9db-9ff8-77cc-89e0-94ffcea348a2','{"module_source":"git::https://example.com/files.git?ref=07841e4286e02f2c9b86767cdd23b26f1a10683c","module_inputs":{},"module_params":{},"provider_mapping":{},"dependencies":{},"coprovisioned":[],"output_schema":{"properties":{},"type":"object"}}');
INSERT INTO version_contents VALUES('01a2c9db-a029-70db-b212-a3e806deda19','{"module_source":"git::https://example.com/files.git?ref=84cd22eef3625ab38074fdbba69411d1dbc20f4f","module_inputs":{},"module_params":{},"provider_mapping":{},"dependencies":{},"coprovisioned":[],"output_schema":{"properties":{},"type":"object"}}');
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
INSERT INTO version_events VALUES(1,'01a2c9db-9c7f-7538-b8c1-8686aa72b561','01a2c9db-9c74-72a3-b29a-9326431493c3','01a2c9db-9c7f-7538-b8c1-8685fa5d37b8',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-31T02:09:02.590848Z');
INSERT INTO version_events VALUES(2,'01a2c9db-9c80-74f4-84bc-e7983f04e90d','01a2c9db-9c74-72a3-b29a-9326431493c3','01a2c9db-9c7f-7538-b8c1-8685fa5d37b8','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','First release',NULL,'{"replaced_default_version_uuid":null}','2026-12-31T02:09:02.590848Z');
INSERT INTO version_events VALUES(3,'01a2c9db-9d8b-77a1-87a2-47d3d93ceec7','01a2c9db-9c74-72a3-b29a-9326431493c3','01a2c9db-9d8b-77a1-87a2-47d25c9cd012',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-31T02:09:02.857893Z');
INSERT INTO version_events VALUES(4,'01a2c9db-9d90-7572-a855-27b047074966','01a2c9db-9d8f-719f-bba1-b25e660ac829','01a2c9db-9d90-7572-a855-27af77ecc492',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,'01a2c9db-9d90-7572-a855-27ae399a5253','{}','2026-12-31T02:09:02.86342Z');
INSERT INTO version_events VALUES(5,'01a2c9db-9d91-7126-a9a5-baea36556ba7','01a2c9db-9d8f-719f-bba1-b25e660ac829','01a2c9db-9d90-7572-a855-27af77ecc492','proposed','defective',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Opens port 22','01a2c9db-9d90-7572-a855-27ae399a5253','{"declared":true}','2026-12-31T02:09:02.86342Z');
INSERT INTO version_events VALUES(6,'01a2c9db-9d91-7126-a9a5-baed4222119b','01a2c9db-9d8f-719f-bba1-b25e660ac829','01a2c9db-9d91-7126-a9a5-baec39490445',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,'01a2c9db-9d90-7572-a855-27ae399a5253','{}','2026-12-31T02:09:02.86342Z');
INSERT INTO version_events VALUES(7,'01a2c9db-9d92-7556-a38a-d26af36c226b','01a2c9db-9d8f-719f-bba1-b25e660ac829','01a2c9db-9d91-7126-a9a5-baec39490445','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','CHG-1042','01a2c9db-9d90-7572-a855-27ae399a5253','{"declared":true,"replaced_default_version_uuid":null}','2026-12-31T02:09:02.86342Z');
INSERT INTO version_events VALUES(8,'01a2c9db-9d92-7556-a38a-d26dfe7e310e','01a2c9db-9d8f-719f-bba1-b25e660ac829','01a2c9db-9d92-7556-a38a-d26c61b4f887',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,'01a2c9db-9d90-7572-a855-27ae399a5253','{}','2026-12-31T02:09:02.86342Z');
INSERT INTO version_events VALUES(9,'01a2c9db-9d92-7556-a38a-d26f77b8a1c5','01a2c9db-9d8f-719f-bba1-b25e660ac829','01a2c9db-9d91-7126-a9a5-baec39490445','default','deprecated',3,'617bacd3-03e7-58ba-9447-05b47802e801','tester','CHG-1042','01a2c9db-9d90-7572-a855-27ae399a5253','{"declared":true,"replaced_default_version_uuid":"01a2c9db-9d91-7126-a9a5-baec39490445"}','2026-12-31T02:09:02.86342Z');
INSERT INTO version_events VALUES(10,'01a2c9db-9d92-7556-a38a-d271373426bc','01a2c9db-9d8f-719f-bba1-b25e660ac829','01a2c9db-9d92-7556-a38a-d26c61b4f887','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','CHG-1042','01a2c9db-9d90-7572-a855-27ae399a5253','{"declared":true,"replaced_default_version_uuid":"01a2c9db-9d91-7126-a9a5-baec39490445"}','2026-12-31T02:09:02.86342Z');
INSERT INTO version_events VALUES(11,'01a2c9db-9d93-76b4-959e-7a7511360125','01a2c9db-9d8f-719f-bba1-b25e660ac829','01a2c9db-9d93-76b4-959e-7a741c3f7510',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,'01a2c9db-9d90-7572-a855-27ae399a5253','{}','2026-12-31T02:09:02.86342Z');
INSERT INTO version_events VALUES(12,'01a2c9db-9d9b-71fe-a81d-184c45b83a8e','01a2c9db-9c74-72a3-b29a-9326431493c3','01a2c9db-9d8b-77a1-87a2-47d25c9cd012','proposed','deprecated',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','The candidate ran in staging for a week','01a2c9db-9d9a-707d-86e5-c7bf67637e37','{}','2026-12-31T02:09:02.874238Z');
INSERT INTO version_events VALUES(13,'01a2c9db-9d9b-71fe-a81d-184f2e4fecc1','01a2c9db-9c74-72a3-b29a-9326431493c3','01a2c9db-9d9b-71fe-a81d-184ec1368431',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,'01a2c9db-9d9a-707d-86e5-c7bf67637e37','{}','2026-12-31T02:09:02.874238Z');
INSERT INTO version_events VALUES(14,'01a2c9db-9da5-7618-8802-aef4e82b3e18','01a2c9db-9c74-72a3-b29a-9326431493c3','01a2c9db-9c7f-7538-b8c1-8685fa5d37b8','default','deprecated',3,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Approved for all environments','01a2c9db-9da4-748c-8359-e65f77e6c78c','{"replaced_default_version_uuid":"01a2c9db-9c7f-7538-b8c1-8685fa5d37b8"}','2026-12-31T02:09:02.88466Z');
INSERT INTO version_events VALUES(15,'01a2c9db-9da5-7618-8802-aef61d41ee7a','01a2c9db-9c74-72a3-b29a-9326431493c3','01a2c9db-9d9b-71fe-a81d-184ec1368431','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Approved for all environments','01a2c9db-9da4-748c-8359-e65f77e6c78c','{"replaced_default_version_uuid":"01a2c9db-9c7f-7538-b8c1-8685fa5d37b8"}','2026-12-31T02:09:02.88466Z');
INSERT INTO version_events VALUES(16,'01a2c9db-9ece-7514-89c5-d55e1b417ee5','01a2c9db-9ea9-72b0-990a-9aa38f441cef','01a2c9db-9ece-7514-89c5-d55d2ab1fc93',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-31T02:09:03.181422Z');
INSERT INTO version_events VALUES(17,'01a2c9db-9ee1-741a-bf7c-49965d64b7a6','01a2c9db-9ea9-72b0-990a-9aa38f441cef','01a2c9db-9ece-7514-89c5-d55d2ab1fc93','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Ready',NULL,'{"replaced_default_version_uuid":null}','2026-12-31T02:09:03.199893Z');
INSERT INTO version_events VALUES(18,'01a2c9db-9ef4-73e7-97e1-b60c4360f36e','01a2c9db-9ea9-72b0-990a-9aa38f441cef','01a2c9db-9ef4-73e7-97e1-b60bc5fdd3ae',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-31T02:09:03.219075Z');
INSERT INTO version_events VALUES(19,'01a2c9db-9f08-77fc-ad76-aebeae8089c4','01a2c9db-9ea9-72b0-990a-9aa38f441cef','01a2c9db-9ece-7514-89c5-d55d2ab1fc93','default','deprecated',3,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Ready',NULL,'{"replaced_default_version_uuid":"01a2c9db-9ece-7514-89c5-d55d2ab1fc93"}','2026-12-31T02:09:03.239008Z');
INSERT INTO version_events VALUES(20,'01a2c9db-9f08-77fc-ad76-aec0da092c0d','01a2c9db-9ea9-72b0-990a-9aa38f441cef','01a2c9db-9ef4-73e7-97e1-b60bc5fdd3ae','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Ready',NULL,'{"replaced_default_version_uuid":"01a2c9db-9ece-7514-89c5-d55d2ab1fc93"}','2026-12-31T02:09:03.239008Z');
INSERT INTO version_events VALUES(21,'01a2c9db-9f1d-7669-9cb9-9e40bdb34e00','01a2c9db-9ea9-72b0-990a-9aa38f441cef','01a2c9db-9ece-7514-89c5-d55d2ab1fc93','deprecated','defective',4,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Leaks',NULL,'{}','2026-12-31T02:09:03.259677Z');
INSERT INTO version_events VALUES(22,'01a2c9db-9ff9-72c2-93b7-ebf092cc9ce2','01a2c9db-9ff6-74b7-be0c-a5338f1a46a8','01a2c9db-9ff8-77cc-89e0-94ffcea348a2',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-31T02:09:03.480304Z');
INSERT INTO version_events VALUES(23,'01a2c9db-9ffa-74a2-aa07-552af35af028','01a2c9db-9ff6-74b7-be0c-a5338f1a46a8','01a2c9db-9ff8-77cc-89e0-94ffcea348a2','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Next',NULL,'{"replaced_default_version_uuid":null}','2026-12-31T02:09:03.480304Z');
INSERT INTO version_events VALUES(24,'01a2c9db-a02a-76f1-b970-27c7cd0138c9','01a2c9db-9ff6-74b7-be0c-a5338f1a46a8','01a2c9db-a029-70db-b212-a3e806deda19',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-31T02:09:03.528603Z');
INSERT INTO version_events VALUES(25,'01a2c9db-a02a-76f1-b970-27c9809bff6f','01a2c9db-9ff6-74b7-be0c-a5338f1a46a8','01a2c9db-9ff8-77cc-89e0-94ffcea348a2','default','deprecated',3,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Next',NULL,'{"replaced_default_version_uuid":"01a2c9db-9ff8-77cc-89e0-94ffcea348a2"}','2026-12-31T02:09:03.528603Z');
INSERT INTO version_events VALUES(26,'01a2c9db-a02a-76f1-b970-27cb09d51224','01a2c9db-9ff6-74b7-be0c-a5338f1a46a8','01a2c9db-a029-70db-b212-a3e806deda19','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Next',NULL,'{"replaced_default_version_uuid":"01a2c9db-9ff8-77cc-89e0-94ffcea348a2"}','2026-12-31T02:09:03.528603Z');
INSERT INTO version_events VALUES(27,'01a2c9db-a042-73e0-91c6-21658c4c7cba','01a2c9db-9ff6-74b7-be0c-a5338f1a46a8','01a2c9db-a029-70db-b212-a3e806deda19','default','deprecated',3,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Slow','01a2c9db-a042-73e0-91c6-2164641ab771','{"replaced_default_version_uuid":"01a2c9db-a029-70db-b212-a3e806deda19"}','2026-12-31T02:09:03.554026Z');
INSERT INTO version_events VALUES(28,'01a2c9db-a043-77fa-a470-067c6b3c094c','01a2c9db-9ff6-74b7-be0c-a5338f1a46a8','01a2c9db-9ff8-77cc-89e0-94ffcea348a2','deprecated','default',4,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Slow','01a2c9db-a042-73e0-91c6-2164641ab771','{"replaced_default_version_uuid":"01a2c9db-a029-70db-b212-a3e806deda19"}','2026-12-31T02:09:03.554026Z');
CREATE TABLE receipts (
    org              TEXT NOT NULL,
    scope            TEXT NOT NULL,
    idempotency_key  TEXT NOT NULL,
    fingerprint      TEXT NOT NULL,
    response         TEXT NOT NULL,
    created_at       TEXT NOT NULL,
    PRIMARY KEY (org, scope, idempotency_key)
);
INSERT INTO receipts VALUES('default','create module network','a964f1d5-a390-4820-810e-8f16f4fa7881','e2b2847fc01594a708725efe0c8e0c0823e85261b4e088afc6b4d715b2b0d15c','{"org_id":"default","uuid":"01a2c9db-9c74-72a3-b29a-9326431493c3","slug":"network","display_name":"Network","description":"","tags":{"team":"platform"},"resource_type":"network","status":"active","resource_version":1,"managed_default_generation":0,"created_at":"2026-12-31T02:09:02.57992Z"}','2026-12-31T02:09:02.57992Z');
INSERT INTO receipts VALUES('default','launch network','748f4cc24bce4907dd63c36a8c0f345eaf6e9dc5215d9bc9625db52c235aa985','748f4cc24bce4907dd63c36a8c0f345eaf6e9dc5215d9bc9625db52c235aa985','{"org_id":"default","module_uuid":"01a2c9db-9c74-72a3-b29a-9326431493c3","module_slug":"network","uuid":"01a2c9db-9c7f-7538-b8c1-8685fa5d37b8","semantic_version":"1.0.0","opaque_version_id":"1.0.0","migration_generation":"v1","lifecycle_status":"default","verification_status":"unverified","artifact_digest":"","source_revision":"4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-31T02:09:02.590848Z"}','2026-12-31T02:09:02.590848Z');
INSERT INTO receipts VALUES('default','deploy 01a2c9db-9c76-75ab-bc76-5d2264704f88','4157114d-659b-4106-8812-e3ce30f102c3','586b4e694bcb54e80331e2a7ae11683ab6e4b949b20774b2cd2c46b35513b939','{"id":"01a2c9db-9ca0-7712-9410-8c1d3d11fdba"}','2026-12-31T02:09:02.624216Z');
INSERT INTO receipts VALUES('default','support network','37b9f9ee-6a84-4aa3-8b26-4be666e56fb8','d3c0b2659d0b1181230cbd1fa11b3ba1828f6ba1a0b41685089a4ab135673991','{"module_id":"network","line":"1.0","until":"2099-03-31","head":"1.0.0","reason":"Payments moves after its audit","actor_name":"tester","updated_at":"2026-12-31T02:09:02.850787Z"}','2026-12-31T02:09:02.850787Z');
INSERT INTO receipts VALUES('default','supersede network','9d4797f30a9f211d1add37b1bae4fa76cd396dff85c4fc41879f2a8d77b28c3c','6b67b8327b0eac84a962e70b3f3989db1b604aa70237ebc46050bf4c036eda53','{"org_id":"default","module_uuid":"01a2c9db-9c74-72a3-b29a-9326431493c3","module_slug":"network","uuid":"01a2c9db-9d8b-77a1-87a2-47d25c9cd012","semantic_version":"1.1.0-rc.1","opaque_version_id":"1.1.0-rc.1","migration_generation":"managed","lifecycle_status":"proposed","verification_status":"unverified","artifact_digest":"","source_revision":"4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","resource_version":1,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-31T02:09:02.857893Z"}','2026-12-31T02:09:02.857893Z');
INSERT INTO receipts VALUES('default','pin 01a2c9db-9c76-75ab-bc76-5d2264704f88 01a2c9db-9c74-72a3-b29a-9326431493c3','62ea04c8-c2ec-424c-9ddc-b28b0db41b8b','9b391a102b78fa359f17060967e187cd30c590c6d43c3fc8d4d0ed29d536e620','{"id":"01a2c9db-9d8d-7505-ae3a-2b7556696e84","org_id":"default","project_uuid":"01a2c9db-9c6d-7445-a0ae-15596a0e2286","project_id":"shop","environment_uuid":"01a2c9db-9c76-75ab-bc76-5d2264704f88","environment_id":"europe","module_uuid":"01a2c9db-9c74-72a3-b29a-9326431493c3","version_uuid":"01a2c9db-9c7f-7538-b8c1-8685fa5d37b8","status":"active","resource_version":1,"activation_event_id":"01a2c9db-9d8d-7505-ae3a-2b761f530d97","created_by":"617bacd3-03e7-58ba-9447-05b47802e801","created_at":"2026-12-31T02:09:02.86104Z","updated_at":"2026-12-31T02:09:02.86104Z"}','2026-12-31T02:09:02.86104Z');
INSERT INTO receipts VALUES('default','releases vpc','f59a79e4-3875-4aca-bcd9-a34ed0b862b0','1e07faf297c42c33fd99fc5d70882ac325881860313cc5a7771576b08c361304','{"correlation_id":"01a2c9db-9d90-7572-a855-27ae399a5253","published":{"1.0.0":"01a2c9db-9d91-7126-a9a5-baec39490445","1.0.1":"01a2c9db-9d90-7572-a855-27af77ecc492","1.1.0":"01a2c9db-9d92-7556-a38a-d26c61b4f887","1.2.0-rc.1":"01a2c9db-9d93-76b4-959e-7a741c3f7510"},"position":11}','2026-12-31T02:09:02.86342Z');
INSERT INTO receipts VALUES('default','note 01a2c9db-9d8d-7505-ae3a-2b7556696e84 617bacd3-03e7-58ba-9447-05b47802e801','74f27ba3614103e8cbe092f276d3acc3c123d6074192c39d172e08f6b2e29e98','e3a7ef9ca7b45d3c8286c589017b37a7ca8361606da069828178356cf4be37ad','{"sequence":2,"id":"01a2c9db-9d98-71d1-9ccf-177868154fc6","pin_id":"01a2c9db-9d8d-7505-ae3a-2b7556696e84","revision":2,"event_type":"note_added","from_status":"active","to_status":"active","activation_event_id":"01a2c9db-9d8d-7505-ae3a-2b761f530d97","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","actor_type":"user","note":"The freeze now lasts until February","created_at":"2026-12-31T02:09:02.872392Z"}','2026-12-31T02:09:02.872392Z');
INSERT INTO receipts VALUES('default','graduate network 01a2c9db-9d8b-77a1-87a2-47d25c9cd012','3de41fc06d1f5fd063047a7bd8d3d04ffb6247581b2458740f0a67d3ee6bd946','3de41fc06d1f5fd063047a7bd8d3d04ffb6247581b2458740f0a67d3ee6bd946','{"prerelease":{"org_id":"default","module_uuid":"01a2c9db-9c74-72a3-b29a-9326431493c3","module_slug":"network","uuid":"01a2c9db-9d8b-77a1-87a2-47d25c9cd012","semantic_version":"1.1.0-rc.1","opaque_version_id":"1.1.0-rc.1","migration_generation":"managed","lifecycle_status":"deprecated","verification_status":"unverified","artifact_digest":"","source_revision":"4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-31T02:09:02.857893Z","deprecation_cause":"never_promoted"},"stable":{"org_id":"default","module_uuid":"01a2c9db-9c74-72a3-b29a-9326431493c3","module_slug":"network","uuid":"01a2c9db-9d9b-71fe-a81d-184ec1368431","semantic_version":"1.1.0","opaque_version_id":"1.1.0","migration_generation":"managed","lifecycle_status":"proposed","verification_status":"unverified","artifact_digest":"","source_revision":"4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","release_notes":"Turns on flow logs.","resource_version":1,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-31T02:09:02.874238Z"},"correlation_id":"01a2c9db-9d9a-707d-86e5-c7bf67637e37"}','2026-12-31T02:09:02.874238Z');
INSERT INTO receipts VALUES('default','bulk pin 01a2c9db-9c74-72a3-b29a-9326431493c3','e2353663c4b207f527ef0b54518b07af17bf024dd0b3209c5e0689a34fe2b787','7c6dbfdedaf70acd880c6d7d38e2ae1a67f4f6e29ef3fea77f8796611bc8abb0','{"operation_id":"01a2c9db-9d9e-7401-bd8f-8553ff485187","action":"pin","pins":[{"id":"01a2c9db-9d8d-7505-ae3a-2b7556696e84","org_id":"default","project_uuid":"01a2c9db-9c6d-7445-a0ae-15596a0e2286","project_id":"shop","environment_uuid":"01a2c9db-9c76-75ab-bc76-5d2264704f88","environment_id":"europe","module_uuid":"01a2c9db-9c74-72a3-b29a-9326431493c3","version_uuid":"01a2c9db-9c7f-7538-b8c1-8685fa5d37b8","status":"active","resource_version":1,"activation_event_id":"01a2c9db-9d8d-7505-ae3a-2b761f530d97","created_by":"617bacd3-03e7-58ba-9447-05b47802e801","created_at":"2026-12-31T02:09:02.86104Z","updated_at":"2026-12-31T02:09:02.86104Z"}]}','2026-12-31T02:09:02.878053Z');
INSERT INTO receipts VALUES('default','transaction','ce445c222a89dc218e2eb2dbcbce06bba4d68ccfc352d50edce325a26b604af0','ce445c222a89dc218e2eb2dbcbce06bba4d68ccfc352d50edce325a26b604af0','{"correlation_id":"01a2c9db-9da4-748c-8359-e65f77e6c78c","versions":[{"org_id":"default","module_uuid":"01a2c9db-9c74-72a3-b29a-9326431493c3","module_slug":"network","uuid":"01a2c9db-9d9b-71fe-a81d-184ec1368431","semantic_version":"1.1.0","opaque_version_id":"1.1.0","migration_generation":"managed","lifecycle_status":"default","verification_status":"unverified","artifact_digest":"","source_revision":"4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","release_notes":"Turns on flow logs.","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-31T02:09:02.874238Z"}]}','2026-12-31T02:09:02.88466Z');
INSERT INTO receipts VALUES('default','create module bucket','8268c423-08b5-4ebf-8dd8-dc8d99c07872','cc300ae1673b1cbd97912bd2b27099a1c1603bb8bfc8321f4f62142aa5ea3e37','{"org_id":"default","uuid":"01a2c9db-9ea9-72b0-990a-9aa38f441cef","slug":"bucket","display_name":"bucket","description":"","tags":{"für":"alle"},"resource_type":"any","status":"active","resource_version":1,"managed_default_generation":0,"created_at":"2026-12-31T02:09:03.145084Z"}','2026-12-31T02:09:03.145084Z');
INSERT INTO receipts VALUES('default','create module retired','45401687-897e-4500-8507-d16432f5de0a','eeedb19f3338c780176849668ceeded509315c9b29e5c72cb9d23e2d4f6acec1','{"org_id":"default","uuid":"01a2c9db-9ebb-760b-9020-c45da2cc6c20","slug":"retired","display_name":"retired","description":"","tags":{"für":"alle"},"resource_type":"any","status":"active","resource_version":1,"managed_default_generation":0,"created_at":"2026-12-31T02:09:03.163181Z"}','2026-12-31T02:09:03.163181Z');
INSERT INTO receipts VALUES('default','publish bucket','facad82d-9130-4d19-a894-d315faf63768','f165c05d33274e56e0a26596b5c5d5f7b864803e7ec8c3234df0f4db80ef202a','{"org_id":"default","module_uuid":"01a2c9db-9ea9-72b0-990a-9aa38f441cef","module_slug":"bucket","uuid":"01a2c9db-9ece-7514-89c5-d55d2ab1fc93","semantic_version":"1.0.0+build","opaque_version_id":"1.0.0+build","migration_generation":"managed","lifecycle_status":"proposed","verification_status":"unverified","artifact_digest":"","source_revision":"","resource_version":1,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-31T02:09:03.181422Z"}','2026-12-31T02:09:03.181422Z');
INSERT INTO receipts VALUES('default','promote bucket 1.0.0+build','f5cd6fa5-0c9a-4fa9-b69f-c1e0def1313c','77f01262b9de2a10907bd98ead54d4b6b33da5fe1d5a03e4d0f39eae2dad3f92','{"org_id":"default","module_uuid":"01a2c9db-9ea9-72b0-990a-9aa38f441cef","module_slug":"bucket","uuid":"01a2c9db-9ece-7514-89c5-d55d2ab1fc93","semantic_version":"1.0.0+build","opaque_version_id":"1.0.0+build","migration_generation":"v1","lifecycle_status":"default","verification_status":"unverified","artifact_digest":"","source_revision":"","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-31T02:09:03.181422Z"}','2026-12-31T02:09:03.199893Z');
INSERT INTO receipts VALUES('default','publish bucket','84e1b9ca-aac4-4e46-81b7-0c1a0f5c125a','9cf6ba84cf686f308b8361259a2ef19ea17aeb568bcd16bc146cf0795bb94332','{"org_id":"default","module_uuid":"01a2c9db-9ea9-72b0-990a-9aa38f441cef","module_slug":"bucket","uuid":"01a2c9db-9ef4-73e7-97e1-b60bc5fdd3ae","semantic_version":"1.0.1","opaque_version_id":"1.0.1","migration_generation":"managed","lifecycle_status":"proposed","verification_status":"unverified","artifact_digest":"","source_revision":"","resource_version":1,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-31T02:09:03.219075Z"}','2026-12-31T02:09:03.219075Z');
INSERT INTO receipts VALUES('default','promote bucket 1.0.1','9fb3b14d-c55f-4fe4-8a6b-0721c20a11eb','77f01262b9de2a10907bd98ead54d4b6b33da5fe1d5a03e4d0f39eae2dad3f92','{"org_id":"default","module_uuid":"01a2c9db-9ea9-72b0-990a-9aa38f441cef","module_slug":"bucket","uuid":"01a2c9db-9ef4-73e7-97e1-b60bc5fdd3ae","semantic_version":"1.0.1","opaque_version_id":"1.0.1","migration_generation":"managed","lifecycle_status":"default","verification_status":"unverified","artifact_digest":"","source_revision":"","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-31T02:09:03.219075Z"}','2026-12-31T02:09:03.239008Z');
INSERT INTO receipts VALUES('default','mark-defective bucket 1.0.0+build','cdf9a455-f14e-4224-8693-d80db7266fbb','3d6d4a02c4a8508e3dfdc71a1359377fb827d94e632da4a1310870a63e08c237','{"org_id":"default","module_uuid":"01a2c9db-9ea9-72b0-990a-9aa38f441cef","module_slug":"bucket","uuid":"01a2c9db-9ece-7514-89c5-d55d2ab1fc93","semantic_version":"1.0.0+build","opaque_version_id":"1.0.0+build","migration_generation":"v1","lifecycle_status":"defective","verification_status":"unverified","artifact_digest":"","source_revision":"","resource_version":4,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-31T02:09:03.181422Z"}','2026-12-31T02:09:03.259677Z');
INSERT INTO receipts VALUES('default','archive module retired','archive-retired','43e555df2442d5396889f57da13379ffb3a46b1d5a1087da68a6c02bc82efb30','{"org_id":"default","uuid":"01a2c9db-9ebb-760b-9020-c45da2cc6c20","slug":"retired","display_name":"retired","description":"","tags":{"für":"alle"},"resource_type":"any","status":"archived","resource_version":2,"managed_default_generation":0,"created_at":"2026-12-31T02:09:03.163181Z","archived_at":"2026-12-31T02:09:03.279757Z","archived_by":"617bacd3-03e7-58ba-9447-05b47802e801","archive_reason":"Unused"}','2026-12-31T02:09:03.279757Z');
INSERT INTO receipts VALUES('default','deploy 01a2c9db-9f59-7570-b0a3-2654f10a8a83','b4e6b0b1-dc88-47f0-8c12-ec9d79f20cb9','9f70c89eb91e0d74e27b7937758557e45aec6a25fa51c9f44a4b3b6d63c6782f','{"id":"01a2c9db-9f69-7439-a1be-6cb2639011d6"}','2026-12-31T02:09:03.3372Z');
INSERT INTO receipts VALUES('default','support bucket','ffbd53f5-dd06-48fa-93af-b4ae700794e9','eb76f5a64ab35a1d2f7384408b5d1fea10d22026d8ab9abe3aaa99b988f80be7','{"module_id":"bucket","line":"1.0","head":"1.0.1","reason":"Audit","actor_name":"tester","updated_at":"2026-12-31T02:09:03.391915Z"}','2026-12-31T02:09:03.391915Z');
INSERT INTO receipts VALUES('default','create module files','ae311936-a730-407e-94d3-211183f3e2d4','5da93a637bd465f5fafd9adecfb584b58e2186469de07e63f21d4e7b3bfba397','{"org_id":"default","uuid":"01a2c9db-9ff6-74b7-be0c-a5338f1a46a8","slug":"files","display_name":"files","description":"","tags":{},"resource_type":"terraform-module","status":"active","resource_version":1,"managed_default_generation":0,"created_at":"2026-12-31T02:09:03.478525Z"}','2026-12-31T02:09:03.478525Z');
INSERT INTO receipts VALUES('default','launch files','cfc0be96f6551b68541e6379e951acb9742c9ad7242b00363723dc77eac57a01','a5d938c35a339edae5e47a7347287f39d618fb8e70867cc86cc65ec29f00f7cb','{"org_id":"default","module_uuid":"01a2c9db-9ff6-74b7-be0c-a5338f1a46a8","module_slug":"files","uuid":"01a2c9db-9ff8-77cc-89e0-94ffcea348a2","semantic_version":"1.0.0","opaque_version_id":"1.0.0","migration_generation":"v1","lifecycle_status":"default","verification_status":"unverified","artifact_digest":"sha256:bb70ed17608701e927513ae87de30ab008eef64da788d359de86f0a3770d4e11","source_revision":"07841e4286e02f2c9b86767cdd23b26f1a10683c","release_notes":"- 1.0.0","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-31T02:09:03.480304Z","source_tag":{"name":"v1.0.0","committed_at":"2026-12-31T02:09:03Z"},"package_id":"290b0b07cf490c46fe34687ad27b6fdeb079c1bc9536f03499e97a4a85c5157d"}','2026-12-31T02:09:03.480304Z');
INSERT INTO receipts VALUES('default','launch files','f4b420c694575c56c8931b24ac875482208781a33e34eae406662eb933a72c5e','a50567f12e7e40860c950b77bd718a1e5bbe1f2e55a5af7ab6c2e1c964b74073','{"org_id":"default","module_uuid":"01a2c9db-9ff6-74b7-be0c-a5338f1a46a8","module_slug":"files","uuid":"01a2c9db-a029-70db-b212-a3e806deda19","semantic_version":"1.1.0","opaque_version_id":"1.1.0","migration_generation":"managed","lifecycle_status":"default","verification_status":"unverified","artifact_digest":"sha256:a4e24d34c08f34227f8fd0f4814e6d852c7029d532fad1f81188d32958f8b55e","source_revision":"84cd22eef3625ab38074fdbba69411d1dbc20f4f","release_notes":"- 1.1.0","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-31T02:09:03.528603Z","source_tag":{"name":"v1.1.0","committed_at":"2026-12-31T02:09:03Z"},"package_id":"9d34c02e7533ac00caa60cc3856d3994909aac47aa4674798f4cf1f8b00090c7"}','2026-12-31T02:09:03.528603Z');
INSERT INTO receipts VALUES('default','rollback files','42c364ff-46f4-49ab-9125-c679e9f250a1','71490ecc67e06babe2b8d1ea6bc10eb6fee530585ec920467879bb2fe26d4d4d','{"correlation_id":"01a2c9db-a042-73e0-91c6-2164641ab771","versions":[{"org_id":"default","module_uuid":"01a2c9db-9ff6-74b7-be0c-a5338f1a46a8","module_slug":"files","uuid":"01a2c9db-a029-70db-b212-a3e806deda19","semantic_version":"1.1.0","opaque_version_id":"1.1.0","migration_generation":"managed","lifecycle_status":"deprecated","verification_status":"unverified","artifact_digest":"sha256:a4e24d34c08f34227f8fd0f4814e6d852c7029d532fad1f81188d32958f8b55e","source_revision":"84cd22eef3625ab38074fdbba69411d1dbc20f4f","release_notes":"- 1.1.0","resource_version":3,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-31T02:09:03.528603Z","deprecation_cause":"rolled_back","source_tag":{"name":"v1.1.0","committed_at":"2026-12-31T02:09:03Z"},"package_id":"9d34c02e7533ac00caa60cc3856d3994909aac47aa4674798f4cf1f8b00090c7"},{"org_id":"default","module_uuid":"01a2c9db-9ff6-74b7-be0c-a5338f1a46a8","module_slug":"files","uuid":"01a2c9db-9ff8-77cc-89e0-94ffcea348a2","semantic_version":"1.0.0","opaque_version_id":"1.0.0","migration_generation":"v1","lifecycle_status":"default","verification_status":"unverified","artifact_digest":"sha256:bb70ed17608701e927513ae87de30ab008eef64da788d359de86f0a3770d4e11","source_revision":"07841e4286e02f2c9b86767cdd23b26f1a10683c","release_notes":"- 1.0.0","resource_version":4,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-31T02:09:03.480304Z","source_tag":{"name":"v1.0.0","committed_at":"2026-12-31T02:09:03Z"},"package_id":"290b0b07cf490c46fe34687ad27b6fdeb079c1bc9536f03499e97a4a85c5157d"}]}','2026-12-31T02:09:03.554026Z');
INSERT INTO receipts VALUES('default','deploy 01a2c9db-a0d3-76f1-af41-62b882c8d08f','bc763a35-1267-4414-a2bf-be9f0f99995d','1405e7d828b90043b4f7296157d3964a524ef1aacf99c7bd51f766f149b7df1e','{"id":"01a2c9db-a0d4-7342-8c8f-7524b9378834"}','2026-12-31T02:09:03.699918Z');
INSERT INTO receipts VALUES('default','deploy 01a2c9db-a0d3-76f1-af41-62b882c8d08f','6cfedc18-04c8-43f7-ad0f-29dff7ff8a27','5d1ce10d5bd2b1ea7874bbd7bc3abb3e3244a7659af84fbbf347cf6f3d6f03cd','{"id":"01a2c9db-a112-73af-b9a1-318f300b49e1"}','2026-12-31T02:09:03.76205Z');
INSERT INTO receipts VALUES('default','deploy 01a2c9db-a23a-7118-bd53-cb9e8df01ca5','572e9f9f-139f-4dc7-9e85-9e42d6a478db','1d21a7231d229466967161c21340a4130acde5fba73902591673a2fc74abfcbd','{"id":"01a2c9db-a23a-7118-bd53-cb9f7e09cb11"}','2026-12-31T02:09:04.058634Z');
CREATE TABLE tokens (
    org              TEXT NOT NULL,
    name             TEXT NOT NULL,
    secret_hash      TEXT NOT NULL UNIQUE,
    actor            TEXT NOT NULL,
    created_at       TEXT NOT NULL, expires_at TEXT, last_used_at TEXT, overlap_until TEXT, previous_hash TEXT, grants TEXT NOT NULL DEFAULT '[]', sign_in TEXT, discard_at BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (org, name)
);
INSERT INTO tokens VALUES('default','scoped','2bd271b9d56c33d62410abc56927b580193b00d0c0958821cb9b6f0a1b4a86b9','8574517a-e78c-4add-962c-5518241fb7e7','2026-12-31T02:09:03.354923Z','2027-03-31T02:09:03.375246Z',NULL,'2026-12-31T03:09:03.375256Z','4b75c31820ebdaf6ce0c4e8604b05df840ab93dcfa39733f32c96f1644eda31b','[{"permissions":["deployment_write"],"scope":{"name":"shop","project_uuid":"01a2c9db-9c6d-7445-a0ae-15596a0e2286"},"registry_gate":"enforce"}]',NULL,0);
INSERT INTO tokens VALUES('default','owner','0d13a9aae2ea86bf32897e3ecefd103c607ec771fad6155669ae0680c72e662b','129a6765-7fb9-45f9-9268-ed27731e3491','2026-12-31T02:09:03.408106Z',NULL,NULL,NULL,NULL,'[{"permissions":["*"],"scope":null,"registry_gate":"protect","modules":["net*"]}]',NULL,0);
INSERT INTO tokens VALUES('default','reader','cd69f7fa4e57ab48ef90eea4052a3ea5563af76a413699e4c315bbfc338d9a21','81923fb5-3da4-468a-9de0-1eb011ce7779','2026-12-31T02:09:04.302161Z',NULL,NULL,NULL,NULL,'[{"permissions":["module.read"],"scope":null,"registry_gate":"protect"}]',NULL,0);
CREATE TABLE projects (
    org              TEXT NOT NULL,
    id               TEXT NOT NULL,
    record           TEXT NOT NULL,
    PRIMARY KEY (org, id)
);
INSERT INTO projects VALUES('default','shop','{"id":"shop","uuid":"01a2c9db-9c6d-7445-a0ae-15596a0e2286","display_name":"Web shop","status":"active","created_at":"2026-12-31T02:09:02.573418Z","updated_at":"2026-12-31T02:09:02.573418Z"}');
INSERT INTO projects VALUES('default','live','{"id":"live","uuid":"01a2c9db-a0d1-7204-a2eb-7a6abb5e3e49","display_name":"live","status":"active","created_at":"2026-12-31T02:09:03.697366Z","updated_at":"2026-12-31T02:09:03.697366Z"}');
INSERT INTO projects VALUES('default','hosted','{"id":"hosted","uuid":"01a2c9db-a237-7329-aab4-c963cabc3081","display_name":"hosted","status":"active","created_at":"2026-12-31T02:09:04.055675Z","updated_at":"2026-12-31T02:09:04.055675Z"}');
CREATE TABLE environment_types (
    org              TEXT NOT NULL,
    id               TEXT NOT NULL,
    record           TEXT NOT NULL,
    PRIMARY KEY (org, id)
);
INSERT INTO environment_types VALUES('default','production','{"id":"production","uuid":"01a2c9db-9c6b-7338-bebe-94d00904ed54","display_name":"production","is_production":true,"created_at":"2026-12-31T02:09:02.571548Z"}');
INSERT INTO environment_types VALUES('default','prod','{"id":"prod","uuid":"01a2c9db-a0d2-728f-a3cd-e131d6df4590","display_name":"prod","is_production":true,"created_at":"2026-12-31T02:09:03.698682Z"}');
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
INSERT INTO environments VALUES('01a2c9db-9c76-75ab-bc76-5d2264704f88','default','shop','europe','production','{"id":"europe","uuid":"01a2c9db-9c76-75ab-bc76-5d2264704f88","project_id":"shop","project_uuid":"01a2c9db-9c6d-7445-a0ae-15596a0e2286","env_type_id":"production","display_name":"europe","labels":{},"status":"active","created_at":"2026-12-31T02:09:02.582122Z","updated_at":"2026-12-31T02:09:02.582122Z"}',NULL,'01a2c9db-9ca0-7712-9410-8c1d3d11fdba','2026-12-31T02:09:02.624216Z',NULL,NULL,1);
INSERT INTO environments VALUES('01a2c9db-9f59-7570-b0a3-2654f10a8a83','default','shop','asia','production','{"id":"asia","uuid":"01a2c9db-9f59-7570-b0a3-2654f10a8a83","project_id":"shop","project_uuid":"01a2c9db-9c6d-7445-a0ae-15596a0e2286","env_type_id":"production","display_name":"asia","labels":{},"status":"active","created_at":"2026-12-31T02:09:03.320729Z","updated_at":"2026-12-31T02:09:03.320729Z"}',NULL,NULL,NULL,NULL,NULL,-1);
INSERT INTO environments VALUES('01a2c9db-a0d3-76f1-af41-62b882c8d08f','default','live','prod','prod','{"id":"prod","uuid":"01a2c9db-a0d3-76f1-af41-62b882c8d08f","project_id":"live","project_uuid":"01a2c9db-a0d1-7204-a2eb-7a6abb5e3e49","env_type_id":"prod","display_name":"prod","labels":{},"status":"active","created_at":"2026-12-31T02:09:03.699183Z","updated_at":"2026-12-31T02:09:03.699183Z"}',NULL,'01a2c9db-a112-73af-b9a1-318f300b49e1','2026-12-31T02:09:03.76205Z','{"repository":"","root":"live/prod","workspace":"default","state":{"lineage":"7a6dad0b-3bdd-77b7-acbe-e8278cbff75c","is_empty":false}}','7a6dad0b-3bdd-77b7-acbe-e8278cbff75c',-1);
INSERT INTO environments VALUES('01a2c9db-a23a-7118-bd53-cb9e8df01ca5','default','hosted','prod','prod','{"id":"prod","uuid":"01a2c9db-a23a-7118-bd53-cb9e8df01ca5","project_id":"hosted","project_uuid":"01a2c9db-a237-7329-aab4-c963cabc3081","env_type_id":"prod","display_name":"prod","labels":{},"status":"active","created_at":"2026-12-31T02:09:04.057999Z","updated_at":"2026-12-31T02:09:04.057999Z"}',NULL,'01a2c9db-a23a-7118-bd53-cb9f7e09cb11','2026-12-31T02:09:04.058634Z',NULL,NULL,-1);
CREATE TABLE deployments (
    sequence         INTEGER PRIMARY KEY,
    id               TEXT NOT NULL UNIQUE,
    environment_uuid TEXT NOT NULL REFERENCES environments (uuid),
    record           TEXT NOT NULL
);
INSERT INTO deployments VALUES(1,'01a2c9db-9ca0-7712-9410-8c1d3d11fdba','01a2c9db-9c76-75ab-bc76-5d2264704f88','{"id":"01a2c9db-9ca0-7712-9410-8c1d3d11fdba","project_id":"shop","environment_id":"europe","environment_uuid":"01a2c9db-9c76-75ab-bc76-5d2264704f88","status":"succeeded","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","created_at":"2026-12-31T02:09:02.624216Z","modules":[{"module_id":"network","semantic_version":"1.0.0","module_uuid":"01a2c9db-9c74-72a3-b29a-9326431493c3","version_uuid":"01a2c9db-9c7f-7538-b8c1-8685fa5d37b8"}]}');
INSERT INTO deployments VALUES(2,'01a2c9db-9f69-7439-a1be-6cb2639011d6','01a2c9db-9f59-7570-b0a3-2654f10a8a83','{"id":"01a2c9db-9f69-7439-a1be-6cb2639011d6","project_id":"shop","environment_id":"asia","environment_uuid":"01a2c9db-9f59-7570-b0a3-2654f10a8a83","status":"failed","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","created_at":"2026-12-31T02:09:03.3372Z","modules":[]}');
INSERT INTO deployments VALUES(3,'01a2c9db-a0d4-7342-8c8f-7524b9378834','01a2c9db-a0d3-76f1-af41-62b882c8d08f','{"id":"01a2c9db-a0d4-7342-8c8f-7524b9378834","project_id":"live","environment_id":"prod","environment_uuid":"01a2c9db-a0d3-76f1-af41-62b882c8d08f","status":"started","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","created_at":"2026-12-31T02:09:03.699918Z","modules":[{"module_id":"files","semantic_version":"1.0.0","module_uuid":"01a2c9db-9ff6-74b7-be0c-a5338f1a46a8","version_uuid":"01a2c9db-9ff8-77cc-89e0-94ffcea348a2"}],"root":"live/prod","origin":{"repository":"","root":"live/prod","workspace":"default","state":{"is_empty":true}},"calls":[{"key":"it","source":"example.com/files at v1.0.0","evidence_id":"795113ed38530f67fd9f6b2f7ccf01f30deda7f3d63c3f58d81efe6dea771132"}]}');
INSERT INTO deployments VALUES(4,'01a2c9db-a112-73af-b9a1-318f300b49e1','01a2c9db-a0d3-76f1-af41-62b882c8d08f','{"id":"01a2c9db-a112-73af-b9a1-318f300b49e1","project_id":"live","environment_id":"prod","environment_uuid":"01a2c9db-a0d3-76f1-af41-62b882c8d08f","status":"succeeded","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","created_at":"2026-12-31T02:09:03.76205Z","modules":[{"module_id":"files","semantic_version":"1.0.0","module_uuid":"01a2c9db-9ff6-74b7-be0c-a5338f1a46a8","version_uuid":"01a2c9db-9ff8-77cc-89e0-94ffcea348a2"}],"root":"live/prod","origin":{"repository":"","root":"live/prod","workspace":"default","state":{"lineage":"7a6dad0b-3bdd-77b7-acbe-e8278cbff75c","is_empty":false}},"calls":[{"key":"it","source":"example.com/files at v1.0.0","evidence_id":"795113ed38530f67fd9f6b2f7ccf01f30deda7f3d63c3f58d81efe6dea771132"}]}');
INSERT INTO deployments VALUES(5,'01a2c9db-a23a-7118-bd53-cb9f7e09cb11','01a2c9db-a23a-7118-bd53-cb9e8df01ca5','{"id":"01a2c9db-a23a-7118-bd53-cb9f7e09cb11","project_id":"hosted","environment_id":"prod","environment_uuid":"01a2c9db-a23a-7118-bd53-cb9e8df01ca5","status":"succeeded","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","created_at":"2026-12-31T02:09:04.058634Z","modules":[],"root":".","origin":{"repository":"","root":".","workspace":"default","state":{"lineage":"bad3d8ea-1cb6-c29d-bd73-790782ad17a5","is_empty":false}}}');
CREATE TABLE deployed_versions (
    deployment_id    TEXT NOT NULL REFERENCES deployments (id),
    module_uuid      TEXT NOT NULL,
    version_uuid     TEXT NOT NULL REFERENCES versions (uuid), deployment_sequence BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (deployment_id, module_uuid, version_uuid)
);
INSERT INTO deployed_versions VALUES('01a2c9db-9ca0-7712-9410-8c1d3d11fdba','01a2c9db-9c74-72a3-b29a-9326431493c3','01a2c9db-9c7f-7538-b8c1-8685fa5d37b8',1);
INSERT INTO deployed_versions VALUES('01a2c9db-a0d4-7342-8c8f-7524b9378834','01a2c9db-9ff6-74b7-be0c-a5338f1a46a8','01a2c9db-9ff8-77cc-89e0-94ffcea348a2',3);
INSERT INTO deployed_versions VALUES('01a2c9db-a112-73af-b9a1-318f300b49e1','01a2c9db-9ff6-74b7-be0c-a5338f1a46a8','01a2c9db-9ff8-77cc-89e0-94ffcea348a2',4);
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
INSERT INTO pins VALUES(1,'01a2c9db-9d8d-7505-ae3a-2b7556696e84','default','01a2c9db-9c76-75ab-bc76-5d2264704f88','01a2c9db-9c74-72a3-b29a-9326431493c3','01a2c9db-9c7f-7538-b8c1-8685fa5d37b8','active','{"id":"01a2c9db-9d8d-7505-ae3a-2b7556696e84","org_id":"default","project_uuid":"01a2c9db-9c6d-7445-a0ae-15596a0e2286","project_id":"shop","environment_uuid":"01a2c9db-9c76-75ab-bc76-5d2264704f88","environment_id":"europe","module_uuid":"01a2c9db-9c74-72a3-b29a-9326431493c3","version_uuid":"01a2c9db-9c7f-7538-b8c1-8685fa5d37b8","status":"active","resource_version":1,"activation_event_id":"01a2c9db-9d8d-7505-ae3a-2b761f530d97","created_by":"617bacd3-03e7-58ba-9447-05b47802e801","created_at":"2026-12-31T02:09:02.86104Z","updated_at":"2026-12-31T02:09:02.86104Z"}');
CREATE TABLE pin_events (
    sequence         INTEGER PRIMARY KEY,
    pin_id           TEXT NOT NULL REFERENCES pins (id),
    revision         BIGINT NOT NULL,
    record           TEXT NOT NULL,
    UNIQUE (pin_id, revision)
);
INSERT INTO pin_events VALUES(1,'01a2c9db-9d8d-7505-ae3a-2b7556696e84',1,'{"sequence":0,"id":"01a2c9db-9d8d-7505-ae3a-2b761f530d97","pin_id":"01a2c9db-9d8d-7505-ae3a-2b7556696e84","revision":0,"event_type":"created","to_status":"active","activation_event_id":"01a2c9db-9d8d-7505-ae3a-2b761f530d97","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","actor_type":"user","reason":"Change freeze until January","created_at":"2026-12-31T02:09:02.86104Z"}');
INSERT INTO pin_events VALUES(2,'01a2c9db-9d8d-7505-ae3a-2b7556696e84',2,'{"sequence":0,"id":"01a2c9db-9d98-71d1-9ccf-177868154fc6","pin_id":"01a2c9db-9d8d-7505-ae3a-2b7556696e84","revision":0,"event_type":"note_added","from_status":"active","to_status":"active","activation_event_id":"01a2c9db-9d8d-7505-ae3a-2b761f530d97","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","actor_type":"user","note":"The freeze now lasts until February","created_at":"2026-12-31T02:09:02.872392Z"}');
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
INSERT INTO support_lines VALUES('01a2c9db-9c74-72a3-b29a-9326431493c3','1.0','2099-03-31','1.0.0','Payments moves after its audit','tester','2026-12-31T02:09:02.850787Z');
INSERT INTO support_lines VALUES('01a2c9db-9ea9-72b0-990a-9aa38f441cef','1.0',NULL,'1.0.1','Audit','tester','2026-12-31T02:09:03.391915Z');
CREATE TABLE version_sources (
    org              TEXT NOT NULL,
    -- `module_source` without its query, or as much of it as an index can hold.
    address          TEXT NOT NULL,
    version_uuid     TEXT NOT NULL PRIMARY KEY REFERENCES versions (uuid)
);
INSERT INTO version_sources VALUES('default','git::https://example.com/modules.git//network','01a2c9db-9c7f-7538-b8c1-8685fa5d37b8');
INSERT INTO version_sources VALUES('default','git::https://example.com/modules.git//network','01a2c9db-9d8b-77a1-87a2-47d25c9cd012');
INSERT INTO version_sources VALUES('default','terraform-aws-modules/vpc/aws','01a2c9db-9d90-7572-a855-27af77ecc492');
INSERT INTO version_sources VALUES('default','terraform-aws-modules/vpc/aws','01a2c9db-9d91-7126-a9a5-baec39490445');
INSERT INTO version_sources VALUES('default','terraform-aws-modules/vpc/aws','01a2c9db-9d92-7556-a38a-d26c61b4f887');
INSERT INTO version_sources VALUES('default','inline','01a2c9db-9d93-76b4-959e-7a741c3f7510');
INSERT INTO version_sources VALUES('default','git::https://example.com/modules.git//network','01a2c9db-9d9b-71fe-a81d-184ec1368431');
INSERT INTO version_sources VALUES('default','inline','01a2c9db-9ece-7514-89c5-d55d2ab1fc93');
INSERT INTO version_sources VALUES('default','inline','01a2c9db-9ef4-73e7-97e1-b60bc5fdd3ae');
INSERT INTO version_sources VALUES('default','git::https://example.com/files.git','01a2c9db-9ff8-77cc-89e0-94ffcea348a2');
INSERT INTO version_sources VALUES('default','git::https://example.com/files.git','01a2c9db-a029-70db-b212-a3e806deda19');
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
INSERT INTO feed VALUES(1,'default','module','network',NULL,NULL,1798682942579920,'{"id":"01a2c9db-9c74-72a3-b29a-9327364ae437","type":"module.created","org_id":"default","created_at":"2026-12-31T02:09:02.57992Z","actor_name":"tester","module_id":"network"}',NULL);
INSERT INTO feed VALUES(2,'default','version','network',NULL,NULL,1798682942590848,'{"id":"01a2c9db-9c7f-7538-b8c1-86871bbbc65e","type":"version.published","org_id":"default","created_at":"2026-12-31T02:09:02.590848Z","actor_name":"tester","module_id":"network","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(3,'default','version','network',NULL,NULL,1798682942590848,'{"id":"01a2c9db-9c80-74f4-84bc-e799de1a1c31","type":"version.promoted","org_id":"default","created_at":"2026-12-31T02:09:02.590848Z","actor_name":"tester","reason":"First release","module_id":"network","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(4,'default','deployment',NULL,'01a2c9db-9c6d-7445-a0ae-15596a0e2286','01a2c9db-9c76-75ab-bc76-5d2264704f88',1798682942624216,'{"id":"01a2c9db-9ca2-711b-b116-6c26442920aa","type":"deployment.succeeded","org_id":"default","created_at":"2026-12-31T02:09:02.624216Z","actor_name":"tester","environment":"shop/europe","modules":["network@1.0.0"]}',NULL);
INSERT INTO feed VALUES(5,'default','support','network',NULL,NULL,1798682942850787,'{"id":"01a2c9db-9d83-7721-8654-51c2c5c8b7ea","type":"support.started","org_id":"default","created_at":"2026-12-31T02:09:02.850787Z","actor_name":"tester","reason":"Payments moves after its audit","module_id":"network","line":"1.0","until":"2099-03-31"}',NULL);
INSERT INTO feed VALUES(6,'default','version','network',NULL,NULL,1798682942857893,'{"id":"01a2c9db-9d8b-77a1-87a2-47d4e278d83f","type":"version.published","org_id":"default","created_at":"2026-12-31T02:09:02.857893Z","actor_name":"tester","module_id":"network","semantic_version":"1.1.0-rc.1"}',NULL);
INSERT INTO feed VALUES(7,'default','pin','network','01a2c9db-9c6d-7445-a0ae-15596a0e2286','01a2c9db-9c76-75ab-bc76-5d2264704f88',1798682942861040,'{"id":"01a2c9db-9d8e-76d9-9841-f7c53785f7ff","type":"pin.created","org_id":"default","created_at":"2026-12-31T02:09:02.86104Z","actor_name":"tester","reason":"Change freeze until January","module_id":"network","semantic_version":"1.0.0","environment":"shop/europe"}',NULL);
INSERT INTO feed VALUES(8,'default','module','vpc',NULL,NULL,1798682942863420,'{"id":"01a2c9db-9d8f-719f-bba1-b25f52a9ca36","type":"module.created","org_id":"default","created_at":"2026-12-31T02:09:02.86342Z","actor_name":"tester","module_id":"vpc"}',NULL);
INSERT INTO feed VALUES(9,'default','version','vpc',NULL,NULL,1798682942863420,'{"id":"01a2c9db-9d90-7572-a855-27b13d77ca77","type":"version.published","org_id":"default","created_at":"2026-12-31T02:09:02.86342Z","actor_name":"tester","module_id":"vpc","semantic_version":"1.0.1"}',NULL);
INSERT INTO feed VALUES(10,'default','version','vpc',NULL,NULL,1798682942863420,'{"id":"01a2c9db-9d91-7126-a9a5-baeb7e5213d4","type":"version.defective","org_id":"default","created_at":"2026-12-31T02:09:02.86342Z","actor_name":"tester","reason":"Opens port 22","module_id":"vpc","semantic_version":"1.0.1","affected_environments":[],"unknown_environments":1}','defective');
INSERT INTO feed VALUES(11,'default','version','vpc',NULL,NULL,1798682942863420,'{"id":"01a2c9db-9d92-7556-a38a-d269fd9c1091","type":"version.published","org_id":"default","created_at":"2026-12-31T02:09:02.86342Z","actor_name":"tester","module_id":"vpc","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(12,'default','version','vpc',NULL,NULL,1798682942863420,'{"id":"01a2c9db-9d92-7556-a38a-d26b93dd0e55","type":"version.promoted","org_id":"default","created_at":"2026-12-31T02:09:02.86342Z","actor_name":"tester","reason":"CHG-1042","module_id":"vpc","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(13,'default','version','vpc',NULL,NULL,1798682942863420,'{"id":"01a2c9db-9d92-7556-a38a-d26ecad6a048","type":"version.published","org_id":"default","created_at":"2026-12-31T02:09:02.86342Z","actor_name":"tester","module_id":"vpc","semantic_version":"1.1.0"}',NULL);
INSERT INTO feed VALUES(14,'default','version','vpc',NULL,NULL,1798682942863420,'{"id":"01a2c9db-9d92-7556-a38a-d27004917c5b","type":"version.deprecated","org_id":"default","created_at":"2026-12-31T02:09:02.86342Z","actor_name":"tester","reason":"CHG-1042","module_id":"vpc","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(15,'default','version','vpc',NULL,NULL,1798682942863420,'{"id":"01a2c9db-9d92-7556-a38a-d272653abc8f","type":"version.promoted","org_id":"default","created_at":"2026-12-31T02:09:02.86342Z","actor_name":"tester","reason":"CHG-1042","module_id":"vpc","semantic_version":"1.1.0"}',NULL);
INSERT INTO feed VALUES(16,'default','version','vpc',NULL,NULL,1798682942863420,'{"id":"01a2c9db-9d93-76b4-959e-7a767277680b","type":"version.published","org_id":"default","created_at":"2026-12-31T02:09:02.86342Z","actor_name":"tester","module_id":"vpc","semantic_version":"1.2.0-rc.1"}',NULL);
INSERT INTO feed VALUES(17,'default','pin','network','01a2c9db-9c6d-7445-a0ae-15596a0e2286','01a2c9db-9c76-75ab-bc76-5d2264704f88',1798682942872392,'{"id":"01a2c9db-9d98-71d1-9ccf-1779c2c521ac","type":"pin.noted","org_id":"default","created_at":"2026-12-31T02:09:02.872392Z","actor_name":"tester","reason":"The freeze now lasts until February","module_id":"network","semantic_version":"1.0.0","environment":"shop/europe"}',NULL);
INSERT INTO feed VALUES(18,'default','version','network',NULL,NULL,1798682942874238,'{"id":"01a2c9db-9d9b-71fe-a81d-184daea6fbd9","type":"version.deprecated","org_id":"default","created_at":"2026-12-31T02:09:02.874238Z","actor_name":"tester","reason":"The candidate ran in staging for a week","module_id":"network","semantic_version":"1.1.0-rc.1"}',NULL);
INSERT INTO feed VALUES(19,'default','version','network',NULL,NULL,1798682942874238,'{"id":"01a2c9db-9d9c-7629-96b1-2d2a973f9393","type":"version.published","org_id":"default","created_at":"2026-12-31T02:09:02.874238Z","actor_name":"tester","module_id":"network","semantic_version":"1.1.0"}',NULL);
INSERT INTO feed VALUES(20,'default','version','network',NULL,NULL,1798682942884660,'{"id":"01a2c9db-9da5-7618-8802-aef57822017e","type":"version.deprecated","org_id":"default","created_at":"2026-12-31T02:09:02.88466Z","actor_name":"tester","reason":"Approved for all environments","module_id":"network","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(21,'default','version','network',NULL,NULL,1798682942884660,'{"id":"01a2c9db-9da5-7618-8802-aef7fc233362","type":"version.promoted","org_id":"default","created_at":"2026-12-31T02:09:02.88466Z","actor_name":"tester","reason":"Approved for all environments","module_id":"network","semantic_version":"1.1.0"}',NULL);
INSERT INTO feed VALUES(22,'default','module','bucket',NULL,NULL,1798682943145084,'{"id":"01a2c9db-9ea9-72b0-990a-9aa4149416fb","type":"module.created","org_id":"default","created_at":"2026-12-31T02:09:03.145084Z","actor_name":"tester","module_id":"bucket"}',NULL);
INSERT INTO feed VALUES(23,'default','module','retired',NULL,NULL,1798682943163181,'{"id":"01a2c9db-9ebb-760b-9020-c45e22a5540e","type":"module.created","org_id":"default","created_at":"2026-12-31T02:09:03.163181Z","actor_name":"tester","module_id":"retired"}',NULL);
INSERT INTO feed VALUES(24,'default','version','bucket',NULL,NULL,1798682943181422,'{"id":"01a2c9db-9ece-7514-89c5-d55f1acbeb9d","type":"version.published","org_id":"default","created_at":"2026-12-31T02:09:03.181422Z","actor_name":"tester","module_id":"bucket","semantic_version":"1.0.0+build"}',NULL);
INSERT INTO feed VALUES(25,'default','version','bucket',NULL,NULL,1798682943199893,'{"id":"01a2c9db-9ee1-741a-bf7c-499743db4e01","type":"version.promoted","org_id":"default","created_at":"2026-12-31T02:09:03.199893Z","actor_name":"tester","reason":"Ready","module_id":"bucket","semantic_version":"1.0.0+build"}',NULL);
INSERT INTO feed VALUES(26,'default','version','bucket',NULL,NULL,1798682943219075,'{"id":"01a2c9db-9ef4-73e7-97e1-b60d4bc205f9","type":"version.published","org_id":"default","created_at":"2026-12-31T02:09:03.219075Z","actor_name":"tester","module_id":"bucket","semantic_version":"1.0.1"}',NULL);
INSERT INTO feed VALUES(27,'default','version','bucket',NULL,NULL,1798682943239008,'{"id":"01a2c9db-9f08-77fc-ad76-aebf05bf01c0","type":"version.deprecated","org_id":"default","created_at":"2026-12-31T02:09:03.239008Z","actor_name":"tester","reason":"Ready","module_id":"bucket","semantic_version":"1.0.0+build"}',NULL);
INSERT INTO feed VALUES(28,'default','version','bucket',NULL,NULL,1798682943239008,'{"id":"01a2c9db-9f08-77fc-ad76-aec1e7d4e1e0","type":"version.promoted","org_id":"default","created_at":"2026-12-31T02:09:03.239008Z","actor_name":"tester","reason":"Ready","module_id":"bucket","semantic_version":"1.0.1"}',NULL);
INSERT INTO feed VALUES(29,'default','version','bucket',NULL,NULL,1798682943259677,'{"id":"01a2c9db-9f1d-7669-9cb9-9e41a7974b4c","type":"version.defective","org_id":"default","created_at":"2026-12-31T02:09:03.259677Z","actor_name":"tester","reason":"Leaks","module_id":"bucket","semantic_version":"1.0.0+build","affected_environments":[],"unknown_environments":1}','defective');
INSERT INTO feed VALUES(30,'default','module','retired',NULL,NULL,1798682943279757,'{"id":"01a2c9db-9f30-7225-833b-b6d2d116ad97","type":"module.archived","org_id":"default","created_at":"2026-12-31T02:09:03.279757Z","actor_name":"tester","reason":"Unused","module_id":"retired"}',NULL);
INSERT INTO feed VALUES(31,'default','deployment',NULL,'01a2c9db-9c6d-7445-a0ae-15596a0e2286','01a2c9db-9f59-7570-b0a3-2654f10a8a83',1798682943337200,'{"id":"01a2c9db-9f6a-7587-81b0-e99ac224994c","type":"deployment.failed","org_id":"default","created_at":"2026-12-31T02:09:03.3372Z","actor_name":"tester","environment":"shop/asia"}',NULL);
INSERT INTO feed VALUES(32,'default','token',NULL,NULL,NULL,1798682943356463,'{"id":"01a2c9db-9f7c-709d-a480-0533fa2d0c1c","type":"token.created","org_id":"default","created_at":"2026-12-31T02:09:03.356463Z","actor_name":"tester","token_name":"scoped"}',NULL);
INSERT INTO feed VALUES(33,'default','token',NULL,NULL,NULL,1798682943375257,'{"id":"01a2c9db-9f8f-721c-82bb-958dcea82357","type":"token.rotated","org_id":"default","created_at":"2026-12-31T02:09:03.375257Z","actor_name":"tester","until":"2027-03-31T02:09:03.375246Z","token_name":"scoped"}',NULL);
INSERT INTO feed VALUES(34,'default','support','bucket',NULL,NULL,1798682943391915,'{"id":"01a2c9db-9fa1-73b4-a1ba-648dbb0637bc","type":"support.started","org_id":"default","created_at":"2026-12-31T02:09:03.391915Z","actor_name":"tester","reason":"Audit","module_id":"bucket","line":"1.0"}',NULL);
INSERT INTO feed VALUES(35,'default','token',NULL,NULL,NULL,1798682943409697,'{"id":"01a2c9db-9fb1-73a6-b9f3-37aefe46fb0b","type":"token.created","org_id":"default","created_at":"2026-12-31T02:09:03.409697Z","actor_name":"tester","token_name":"owner"}',NULL);
INSERT INTO feed VALUES(36,'default','trust',NULL,NULL,NULL,1798682943426876,'{"id":"01a2c9db-9fc2-727b-b398-eb6715aded78","type":"trust.created","org_id":"default","created_at":"2026-12-31T02:09:03.426876Z","actor_name":"tester","trust_name":"jobs"}',NULL);
INSERT INTO feed VALUES(37,'default','module','files',NULL,NULL,1798682943478525,'{"id":"01a2c9db-9ff6-74b7-be0c-a534220003b1","type":"module.created","org_id":"default","created_at":"2026-12-31T02:09:03.478525Z","actor_name":"tester","module_id":"files"}',NULL);
INSERT INTO feed VALUES(38,'default','version','files',NULL,NULL,1798682943480304,'{"id":"01a2c9db-9ff9-72c2-93b7-ebf1262150ea","type":"version.published","org_id":"default","created_at":"2026-12-31T02:09:03.480304Z","actor_name":"tester","module_id":"files","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(39,'default','version','files',NULL,NULL,1798682943480304,'{"id":"01a2c9db-9ffa-74a2-aa07-552b12014972","type":"version.promoted","org_id":"default","created_at":"2026-12-31T02:09:03.480304Z","actor_name":"tester","reason":"Next","module_id":"files","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(40,'default','version','files',NULL,NULL,1798682943528603,'{"id":"01a2c9db-a02a-76f1-b970-27c8c6b0abbc","type":"version.published","org_id":"default","created_at":"2026-12-31T02:09:03.528603Z","actor_name":"tester","module_id":"files","semantic_version":"1.1.0"}',NULL);
INSERT INTO feed VALUES(41,'default','version','files',NULL,NULL,1798682943528603,'{"id":"01a2c9db-a02a-76f1-b970-27ca9b8c8ef3","type":"version.deprecated","org_id":"default","created_at":"2026-12-31T02:09:03.528603Z","actor_name":"tester","reason":"Next","module_id":"files","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(42,'default','version','files',NULL,NULL,1798682943528603,'{"id":"01a2c9db-a02a-76f1-b970-27ccd4dd487c","type":"version.promoted","org_id":"default","created_at":"2026-12-31T02:09:03.528603Z","actor_name":"tester","reason":"Next","module_id":"files","semantic_version":"1.1.0"}',NULL);
INSERT INTO feed VALUES(43,'default','version','files',NULL,NULL,1798682943554026,'{"id":"01a2c9db-a042-73e0-91c6-2166834a8035","type":"version.deprecated","org_id":"default","created_at":"2026-12-31T02:09:03.554026Z","actor_name":"tester","reason":"Slow","module_id":"files","semantic_version":"1.1.0"}',NULL);
INSERT INTO feed VALUES(44,'default','version','files',NULL,NULL,1798682943554026,'{"id":"01a2c9db-a043-77fa-a470-067d6d331b2d","type":"version.restored","org_id":"default","created_at":"2026-12-31T02:09:03.554026Z","actor_name":"tester","reason":"Slow","module_id":"files","semantic_version":"1.0.0","rolled_back_from":"1.1.0"}','rollback');
INSERT INTO feed VALUES(45,'default','deployment',NULL,'01a2c9db-a0d1-7204-a2eb-7a6abb5e3e49','01a2c9db-a0d3-76f1-af41-62b882c8d08f',1798682943762050,'{"id":"01a2c9db-a115-721d-b792-7f6018799a4b","type":"deployment.succeeded","org_id":"default","created_at":"2026-12-31T02:09:03.76205Z","actor_name":"tester","environment":"live/prod","modules":["files@1.0.0"]}',NULL);
INSERT INTO feed VALUES(46,'default','deployment',NULL,'01a2c9db-a237-7329-aab4-c963cabc3081','01a2c9db-a23a-7118-bd53-cb9e8df01ca5',1798682944058634,'{"id":"01a2c9db-a23b-76a0-b56f-a777f492f786","type":"deployment.succeeded","org_id":"default","created_at":"2026-12-31T02:09:04.058634Z","actor_name":"tester","environment":"hosted/prod"}',NULL);
INSERT INTO feed VALUES(47,'default','token',NULL,NULL,NULL,1798682944303594,'{"id":"01a2c9db-a32f-7578-9c68-b274529e734c","type":"token.created","org_id":"default","created_at":"2026-12-31T02:09:04.303594Z","actor_name":"tester","token_name":"reader"}',NULL);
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
INSERT INTO webhooks VALUES('default','never','http://127.0.0.1:9/hook','whsec_MGM2ZDIxMjQyNzEyY2VhNGVkODFhMGVjYjUyYmQ3MWYxNGFmZWNiMjczZWY3MDgwNzk0YTU3NTQ5MmM2MDU2Yw==','json','["token.deleted"]','2026-12-31T02:09:03.804009Z',45,NULL,0,NULL,NULL,0,NULL,NULL);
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
INSERT INTO evidence VALUES('default','795113ed38530f67fd9f6b2f7ccf01f30deda7f3d63c3f58d81efe6dea771132','{"source":{"package":"example.com/files","is_registry":false,"directory":"","reference":"v1.0.0","commit":"07841e4286e02f2c9b86767cdd23b26f1a10683c"},"files":{"main.tf":"431a5eee264a11c2d674a0f264cad962"},"digest":"sha256:bb70ed17608701e927513ae87de30ab008eef64da788d359de86f0a3770d4e11","is_local":false,"is_reused":false,"foreign_files":[]}');
CREATE TABLE version_keys (
    org              TEXT NOT NULL,
    content_key      TEXT NOT NULL,
    version_uuid     TEXT NOT NULL REFERENCES versions (uuid),
    directory        TEXT NOT NULL,
    PRIMARY KEY (org, content_key, version_uuid, directory)
);
INSERT INTO version_keys VALUES('default','commit 4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10','01a2c9db-9c7f-7538-b8c1-8685fa5d37b8','');
INSERT INTO version_keys VALUES('default','commit 4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10','01a2c9db-9d8b-77a1-87a2-47d25c9cd012','');
INSERT INTO version_keys VALUES('default','commit 4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10','01a2c9db-9d9b-71fe-a81d-184ec1368431','');
INSERT INTO version_keys VALUES('default','digest sha256:bb70ed17608701e927513ae87de30ab008eef64da788d359de86f0a3770d4e11','01a2c9db-9ff8-77cc-89e0-94ffcea348a2','');
INSERT INTO version_keys VALUES('default','file 431a5eee264a11c2d674a0f264cad962','01a2c9db-9ff8-77cc-89e0-94ffcea348a2','');
INSERT INTO version_keys VALUES('default','digest sha256:a4e24d34c08f34227f8fd0f4814e6d852c7029d532fad1f81188d32958f8b55e','01a2c9db-a029-70db-b212-a3e806deda19','');
INSERT INTO version_keys VALUES('default','file 88c625faa44a6187b789fdde9acaf7c4','01a2c9db-a029-70db-b212-a3e806deda19','');
CREATE TABLE holdings (
    environment_uuid TEXT NOT NULL PRIMARY KEY REFERENCES environments (uuid),
    record           TEXT NOT NULL
);
INSERT INTO holdings VALUES('01a2c9db-9c76-75ab-bc76-5d2264704f88','{"states":[{"calls":[{"key":"*","module_uuid":"01a2c9db-9c74-72a3-b29a-9326431493c3","version_uuid":"01a2c9db-9c7f-7538-b8c1-8685fa5d37b8"}],"open_applies":[]}],"succeeded_at":"2026-12-31T02:09:02.624216Z"}');
INSERT INTO holdings VALUES('01a2c9db-9f59-7570-b0a3-2654f10a8a83','{"states":[{"calls":[],"open_applies":[{"id":"01a2c9db-9f69-7439-a1be-6cb2639011d6","calls":[{"key":"*"}]}]}]}');
INSERT INTO holdings VALUES('01a2c9db-a0d3-76f1-af41-62b882c8d08f','{"states":[{"origin":{"repository":"","root":"live/prod","workspace":"default","state":{"lineage":"7a6dad0b-3bdd-77b7-acbe-e8278cbff75c","is_empty":false}},"calls":[{"key":"it","source":"example.com/files at v1.0.0","evidence_id":"795113ed38530f67fd9f6b2f7ccf01f30deda7f3d63c3f58d81efe6dea771132"}],"open_applies":[]}],"succeeded_at":"2026-12-31T02:09:03.76205Z"}');
INSERT INTO holdings VALUES('01a2c9db-a23a-7118-bd53-cb9e8df01ca5','{"states":[{"origin":{"repository":"","root":".","workspace":"default","state":{"lineage":"bad3d8ea-1cb6-c29d-bd73-790782ad17a5","is_empty":false}},"calls":[],"open_applies":[]}],"succeeded_at":"2026-12-31T02:09:04.058634Z"}');
CREATE TABLE held_versions (
    environment_uuid TEXT NOT NULL REFERENCES environments (uuid),
    module_uuid      TEXT NOT NULL,
    version_uuid     TEXT NOT NULL REFERENCES versions (uuid),
    -- 0 if only an apply that has not succeeded has it.
    is_applied       BIGINT NOT NULL,
    PRIMARY KEY (environment_uuid, module_uuid, version_uuid)
);
INSERT INTO held_versions VALUES('01a2c9db-9c76-75ab-bc76-5d2264704f88','01a2c9db-9c74-72a3-b29a-9326431493c3','01a2c9db-9c7f-7538-b8c1-8685fa5d37b8',1);
INSERT INTO held_versions VALUES('01a2c9db-a0d3-76f1-af41-62b882c8d08f','01a2c9db-9ff6-74b7-be0c-a5338f1a46a8','01a2c9db-9ff8-77cc-89e0-94ffcea348a2',1);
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
INSERT INTO held_keys VALUES('01a2c9db-a0d3-76f1-af41-62b882c8d08f','commit 07841e4286e02f2c9b86767cdd23b26f1a10683c');
INSERT INTO held_keys VALUES('01a2c9db-a0d3-76f1-af41-62b882c8d08f','first commit 07841e4286e02f2c9b86767cdd23b26f1a10683c');
INSERT INTO held_keys VALUES('01a2c9db-a0d3-76f1-af41-62b882c8d08f','first digest sha256:bb70ed17608701e927513ae87de30ab008eef64da788d359de86f0a3770d4e11');
INSERT INTO held_keys VALUES('01a2c9db-a0d3-76f1-af41-62b882c8d08f','first file 431a5eee264a11c2d674a0f264cad962');
INSERT INTO held_keys VALUES('01a2c9db-a0d3-76f1-af41-62b882c8d08f','first place d66a1e566f9a76128a3e53349f71d7727e4e1c6367ad62018512d5fd88490243');
CREATE TABLE scans (
    org              TEXT NOT NULL,
    repository       TEXT NOT NULL,
    roots            BIGINT NOT NULL,
    scanned_at       TEXT NOT NULL,
    PRIMARY KEY (org, repository)
);
INSERT INTO scans VALUES('default','roots',1,'2026-12-31T02:09:03.789099Z');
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
INSERT INTO trusts VALUES('default','jobs','5410a3ad-2409-4a81-a1b4-d18e0b03285d','https://ci.example.com','{"name":"jobs","org_id":"default","uuid":"5410a3ad-2409-4a81-a1b4-d18e0b03285d","issuer":"https://ci.example.com","audience":"us","claims":{"id":"1"},"permissions":["deployment_write"],"project":"shop","environment":"{environment}","modules":[],"registry_gate":"protect","created_at":"2026-12-31T02:09:03.425533093Z"}');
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
CREATE INDEX versions_by_original ON versions (module_uuid, republished_from)
    WHERE republished_from IS NOT NULL;
COMMIT;
