PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE octl_store (uuid TEXT NOT NULL, schema_version BIGINT NOT NULL);
INSERT INTO octl_store VALUES('2d3831c0-eed4-4632-b1d5-6f742f3d75ac',14);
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
INSERT INTO resource_types VALUES('default','network','{"id":"network","description":"A private network","output_schema":{},"module_contract":{"properties":{"module_params":{"required":["cidr"]}},"type":"object"},"is_developer_accessible":true}','active',1,'2026-12-30T12:21:25.09473Z','{}');
INSERT INTO resource_types VALUES('default','terraform-module','{"id":"terraform-module","output_schema":{},"is_developer_accessible":true}','active',1,'2026-12-30T12:21:25.579038Z','{}');
INSERT INTO resource_types VALUES('default','any','{"id":"any","output_schema":{},"is_developer_accessible":true}','active',1,'2026-12-30T12:21:25.994451Z','{}');
CREATE TABLE module_providers (
    org              TEXT NOT NULL,
    name             TEXT NOT NULL,
    settings         TEXT NOT NULL,
    created_at       TEXT NOT NULL,
    PRIMARY KEY (org, name)
);
INSERT INTO module_providers VALUES('default','aws.europe','{"source":"hashicorp/aws","version_constraint":"~> 6.0","configuration":{"region":"eu-west-1"}}','2026-12-30T12:21:25.567861Z');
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
INSERT INTO modules VALUES('01a2c6e5-e5fe-711f-8de5-014e5c84e5a4','default','network','network','{"display_name":"Network","description":"","tags":{"team":"platform"}}','active',3,'01a2c6e5-e7fb-75c9-acbc-7d32f11fad0e','01a2c6e5-e60e-7554-afdd-c5a3cf13f663','01a2c6e5-e7fb-75c9-acbc-7d32f11fad0e',2,'2026-12-30T12:21:25.117176Z','{}','01a2c6e5-e60e-7554-afdd-c5a3cf13f663','[]');
INSERT INTO modules VALUES('01a2c6e5-e7cb-72aa-afc1-553667b4015f','default','vpc','terraform-module','{"display_name":"vpc","description":"","tags":{}}','active',3,'01a2c6e5-e7cf-74ff-bebe-0597180c85df','01a2c6e5-e7ce-7638-adb1-f06074dd966c','01a2c6e5-e7cf-74ff-bebe-0597180c85df',2,'2026-12-30T12:21:25.579038Z','{}','01a2c6e5-e7ce-7638-adb1-f06074dd966c','[]');
INSERT INTO modules VALUES('01a2c6e5-e97f-74e2-96fd-8829b27bd610','default','bucket','any','{"display_name":"bucket","description":"","tags":{"für":"alle"}}','active',3,'01a2c6e5-e9dc-7616-b8b2-f1fdf2af0fb4','01a2c6e5-e9ac-748a-8e79-9e7fcf26f029','01a2c6e5-e9dc-7616-b8b2-f1fdf2af0fb4',2,'2026-12-30T12:21:26.014716Z','{}','01a2c6e5-e9ac-748a-8e79-9e7fcf26f029','[]');
INSERT INTO modules VALUES('01a2c6e5-e995-71b3-925a-2161395f523a','default','retired','any','{"display_name":"retired","description":"","tags":{"für":"alle"}}','archived',2,NULL,NULL,NULL,0,'2026-12-30T12:21:26.036665Z','{"archived_at":"2026-12-30T12:21:26.1822Z","archived_by":"617bacd3-03e7-58ba-9447-05b47802e801","archive_reason":"Unused"}',NULL,'[]');
INSERT INTO modules VALUES('01a2c6e5-eb2e-7496-806d-74778677b697','default','files','terraform-module','{"display_name":"files","description":"","tags":{}}','active',4,'01a2c6e5-eb30-7464-9cc3-fa70e40185f2','01a2c6e5-eb6e-704c-a80c-a2bfb7f72d0c','01a2c6e5-eb30-7464-9cc3-fa70e40185f2',2,'2026-12-30T12:21:26.446098Z','{}','01a2c6e5-eb6e-704c-a80c-a2bfb7f72d0c','[{"semantic_version":"1.1.0","at":"2026-12-30T12:21:26.542464Z"}]');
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
INSERT INTO catalogue_events VALUES(1,'default','module 01a2c6e5-e995-71b3-925a-2161395f523a','module.archived','617bacd3-03e7-58ba-9447-05b47802e801','tester','Unused','2026-12-30T12:21:26.1822Z');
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
INSERT INTO versions VALUES(1,'01a2c6e5-e60e-7554-afdd-c5a3cf13f663','01a2c6e5-e5fe-711f-8de5-014e5c84e5a4','1.0.0','v1','deprecated',3,'','4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-30T12:21:25.1342Z','superseded',NULL,NULL,'001100100010~ ',NULL);
INSERT INTO versions VALUES(2,'01a2c6e5-e7cc-75f1-971a-b2a061509909','01a2c6e5-e7cb-72aa-afc1-553667b4015f','1.0.1','managed','defective',2,'','6.0.1','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-30T12:21:25.579038Z',NULL,NULL,NULL,'001100100011~ ',NULL);
INSERT INTO versions VALUES(3,'01a2c6e5-e7ce-7638-adb1-f06074dd966c','01a2c6e5-e7cb-72aa-afc1-553667b4015f','1.0.0','v1','deprecated',3,'','6.0.0','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-30T12:21:25.579038Z','superseded',NULL,NULL,'001100100010~ ',NULL);
INSERT INTO versions VALUES(4,'01a2c6e5-e7cf-74ff-bebe-0597180c85df','01a2c6e5-e7cb-72aa-afc1-553667b4015f','1.1.0','managed','default',2,'','6.1.0','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-30T12:21:25.579038Z',NULL,NULL,NULL,'001100110010~ ',NULL);
INSERT INTO versions VALUES(5,'01a2c6e5-e7d0-75e2-9262-6b8d1679d303','01a2c6e5-e7cb-72aa-afc1-553667b4015f','1.2.0-rc.1','managed','proposed',1,'','','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-30T12:21:25.579038Z',NULL,NULL,NULL,'0011001200101rc!00011 ',NULL);
INSERT INTO versions VALUES(6,'01a2c6e5-e7d5-7699-a551-94d41417094a','01a2c6e5-e5fe-711f-8de5-014e5c84e5a4','1.1.0-rc.1','managed','deprecated',2,'','4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-30T12:21:25.58861Z','never_promoted',NULL,NULL,'0011001100101rc!00011 ',NULL);
INSERT INTO versions VALUES(7,'01a2c6e5-e7fb-75c9-acbc-7d32f11fad0e','01a2c6e5-e5fe-711f-8de5-014e5c84e5a4','1.1.0','managed','default',2,'','4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10','Turns on flow logs.','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-30T12:21:25.626134Z',NULL,NULL,NULL,'001100110010~ ',NULL);
INSERT INTO versions VALUES(8,'01a2c6e5-e9ac-748a-8e79-9e7fcf26f029','01a2c6e5-e97f-74e2-96fd-8829b27bd610','1.0.0+build','v1','defective',4,'','','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-30T12:21:26.058978Z',NULL,NULL,NULL,'001100100010~ build',NULL);
INSERT INTO versions VALUES(9,'01a2c6e5-e9dc-7616-b8b2-f1fdf2af0fb4','01a2c6e5-e97f-74e2-96fd-8829b27bd610','1.0.1','managed','default',2,'','','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-30T12:21:26.107274Z',NULL,NULL,NULL,'001100100011~ ',NULL);
INSERT INTO versions VALUES(10,'01a2c6e5-eb30-7464-9cc3-fa70e40185f2','01a2c6e5-eb2e-7496-806d-74778677b697','1.0.0','v1','default',4,'sha256:bb70ed17608701e927513ae87de30ab008eef64da788d359de86f0a3770d4e11','188ded81f4a1f03ba745f1557731ba659607af38','- 1.0.0','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-30T12:21:26.448264Z',NULL,'{"name":"v1.0.0","committed_at":"2026-12-30T12:21:26Z"}','290b0b07cf490c46fe34687ad27b6fdeb079c1bc9536f03499e97a4a85c5157d','001100100010~ ',NULL);
INSERT INTO versions VALUES(11,'01a2c6e5-eb6e-704c-a80c-a2bfb7f72d0c','01a2c6e5-eb2e-7496-806d-74778677b697','1.1.0','managed','deprecated',3,'sha256:a4e24d34c08f34227f8fd0f4814e6d852c7029d532fad1f81188d32958f8b55e','1e4f46954669d43a7dd9f38cad8fc261b29a3967','- 1.1.0','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-30T12:21:26.509354Z','rolled_back','{"name":"v1.1.0","committed_at":"2026-12-30T12:21:26Z"}','9d34c02e7533ac00caa60cc3856d3994909aac47aa4674798f4cf1f8b00090c7','001100110010~ ',NULL);
CREATE TABLE version_contents (
    version_uuid     TEXT NOT NULL PRIMARY KEY REFERENCES versions (uuid),
    content          TEXT NOT NULL
);
INSERT INTO version_contents VALUES('01a2c6e5-e60e-7554-afdd-c5a3cf13f663','{"module_source":"git::https://example.com/modules.git//network?ref=4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","module_inputs":{},"module_params":{"cidr":{"type":"string"}},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2c6e5-e7cc-75f1-971a-b2a061509909','{"module_source":"terraform-aws-modules/vpc/aws","module_inputs":{},"module_params":{},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2c6e5-e7ce-7638-adb1-f06074dd966c','{"module_source":"terraform-aws-modules/vpc/aws","module_inputs":{},"module_params":{},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2c6e5-e7cf-74ff-bebe-0597180c85df','{"module_source":"terraform-aws-modules/vpc/aws","module_inputs":{},"module_params":{},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2c6e5-e7d0-75e2-9262-6b8d1679d303','{"module_source":"inline","module_source_code":"output \"id\" { value = \"vpc\" }","module_inputs":{},"module_params":{},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2c6e5-e7d5-7699-a551-94d41417094a','{"module_source":"git::https://example.com/modules.git//network?ref=4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","module_inputs":{"flow_logs":true},"module_params":{"cidr":{"type":"string"}},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2c6e5-e7fb-75c9-acbc-7d32f11fad0e','{"module_source":"git::https://example.com/modules.git//network?ref=4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","module_inputs":{"flow_logs":true},"module_params":{"cidr":{"type":"string"}},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2c6e5-e9ac-748a-8e79-9e7fcf26f029','{"module_source":"inline","module_source_code":"# é $${x} \\ ''\n","module_inputs":{"big":18446744073709551615,"half":0.5},"module_params":{},"provider_mapping":{},"dependencies":{"a":{"type":"any"}},"coprovisioned":[{"type":"any"}],"output_schema":{}}');
INSERT INTO version_contents VALUES('01a2c6e5-e9dc-7616-b8b2-f1fdf2af0fb4','{"module_source":"inline","module_source_code":"# é $${x} \\ ''\n","module_inputs":{"big":18446744073709551615,"half":0.5},"module_params":{},"provider_mapping":{},"dependencies":{"a":{"type":"any"}},"coprovisioned":[{"type":"any"}],"output_schema":{}}');
INSERT INTO version_contents VALUES('01a2c6e5-eb30-7464-9cc3-fa70e40185f2','{"module_source":"git::https://example.com/files.git?ref=188ded81f4a1f03ba745f1557731ba659607af38","module_inputs":{},"module_params":{},"provider_mapping":{},"dependencies":{},"coprovisioned":[],"output_schema":{"properties":{},"type":"object"}}');
INSERT INTO version_contents VALUES('01a2c6e5-eb6e-704c-a80c-a2bfb7f72d0c','{"module_source":"git::https://example.com/files.git?ref=1e4f46954669d43a7dd9f38cad8fc261b29a3967","module_inputs":{},"module_params":{},"provider_mapping":{},"dependencies":{},"coprovisioned":[],"output_schema":{"properties":{},"type":"object"}}');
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
INSERT INTO version_events VALUES(1,'01a2c6e5-e60f-722d-b56d-0d8ab923bcdf','01a2c6e5-e5fe-711f-8de5-014e5c84e5a4','01a2c6e5-e60e-7554-afdd-c5a3cf13f663',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-30T12:21:25.1342Z');
INSERT INTO version_events VALUES(2,'01a2c6e5-e60f-722d-b56d-0d8c58726c99','01a2c6e5-e5fe-711f-8de5-014e5c84e5a4','01a2c6e5-e60e-7554-afdd-c5a3cf13f663','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','First release',NULL,'{"replaced_default_version_uuid":null}','2026-12-30T12:21:25.1342Z');
INSERT INTO version_events VALUES(3,'01a2c6e5-e7cc-75f1-971a-b2a1c56762e1','01a2c6e5-e7cb-72aa-afc1-553667b4015f','01a2c6e5-e7cc-75f1-971a-b2a061509909',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,'01a2c6e5-e7cb-72aa-afc1-5538fd8d01e2','{}','2026-12-30T12:21:25.579038Z');
INSERT INTO version_events VALUES(4,'01a2c6e5-e7cd-7743-9275-45c92c176aaa','01a2c6e5-e7cb-72aa-afc1-553667b4015f','01a2c6e5-e7cc-75f1-971a-b2a061509909','proposed','defective',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Opens port 22','01a2c6e5-e7cb-72aa-afc1-5538fd8d01e2','{"declared":true}','2026-12-30T12:21:25.579038Z');
INSERT INTO version_events VALUES(5,'01a2c6e5-e7ce-7638-adb1-f061bb455ace','01a2c6e5-e7cb-72aa-afc1-553667b4015f','01a2c6e5-e7ce-7638-adb1-f06074dd966c',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,'01a2c6e5-e7cb-72aa-afc1-5538fd8d01e2','{}','2026-12-30T12:21:25.579038Z');
INSERT INTO version_events VALUES(6,'01a2c6e5-e7ce-7638-adb1-f063f50cdf51','01a2c6e5-e7cb-72aa-afc1-553667b4015f','01a2c6e5-e7ce-7638-adb1-f06074dd966c','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','CHG-1042','01a2c6e5-e7cb-72aa-afc1-5538fd8d01e2','{"declared":true,"replaced_default_version_uuid":null}','2026-12-30T12:21:25.579038Z');
INSERT INTO version_events VALUES(7,'01a2c6e5-e7cf-74ff-bebe-0598a280b72c','01a2c6e5-e7cb-72aa-afc1-553667b4015f','01a2c6e5-e7cf-74ff-bebe-0597180c85df',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,'01a2c6e5-e7cb-72aa-afc1-5538fd8d01e2','{}','2026-12-30T12:21:25.579038Z');
INSERT INTO version_events VALUES(8,'01a2c6e5-e7cf-74ff-bebe-059a11b4cb69','01a2c6e5-e7cb-72aa-afc1-553667b4015f','01a2c6e5-e7ce-7638-adb1-f06074dd966c','default','deprecated',3,'617bacd3-03e7-58ba-9447-05b47802e801','tester','CHG-1042','01a2c6e5-e7cb-72aa-afc1-5538fd8d01e2','{"declared":true,"replaced_default_version_uuid":"01a2c6e5-e7ce-7638-adb1-f06074dd966c"}','2026-12-30T12:21:25.579038Z');
INSERT INTO version_events VALUES(9,'01a2c6e5-e7cf-74ff-bebe-059c7c0f2e07','01a2c6e5-e7cb-72aa-afc1-553667b4015f','01a2c6e5-e7cf-74ff-bebe-0597180c85df','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','CHG-1042','01a2c6e5-e7cb-72aa-afc1-5538fd8d01e2','{"declared":true,"replaced_default_version_uuid":"01a2c6e5-e7ce-7638-adb1-f06074dd966c"}','2026-12-30T12:21:25.579038Z');
INSERT INTO version_events VALUES(10,'01a2c6e5-e7d0-75e2-9262-6b8eb52e8f4d','01a2c6e5-e7cb-72aa-afc1-553667b4015f','01a2c6e5-e7d0-75e2-9262-6b8d1679d303',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,'01a2c6e5-e7cb-72aa-afc1-5538fd8d01e2','{}','2026-12-30T12:21:25.579038Z');
INSERT INTO version_events VALUES(11,'01a2c6e5-e7d6-77db-b55c-e62e1cc51dac','01a2c6e5-e5fe-711f-8de5-014e5c84e5a4','01a2c6e5-e7d5-7699-a551-94d41417094a',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-30T12:21:25.58861Z');
INSERT INTO version_events VALUES(12,'01a2c6e5-e7fb-75c9-acbc-7d3055f809b7','01a2c6e5-e5fe-711f-8de5-014e5c84e5a4','01a2c6e5-e7d5-7699-a551-94d41417094a','proposed','deprecated',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','The candidate ran in staging for a week','01a2c6e5-e7fb-75c9-acbc-7d2fd017108e','{}','2026-12-30T12:21:25.626134Z');
INSERT INTO version_events VALUES(13,'01a2c6e5-e7fc-7578-9d1b-1243c0883514','01a2c6e5-e5fe-711f-8de5-014e5c84e5a4','01a2c6e5-e7fb-75c9-acbc-7d32f11fad0e',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,'01a2c6e5-e7fb-75c9-acbc-7d2fd017108e','{}','2026-12-30T12:21:25.626134Z');
INSERT INTO version_events VALUES(14,'01a2c6e5-e80c-71d0-85a5-fd778454b956','01a2c6e5-e5fe-711f-8de5-014e5c84e5a4','01a2c6e5-e60e-7554-afdd-c5a3cf13f663','default','deprecated',3,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Approved for all environments','01a2c6e5-e80b-71d4-b2ee-ff5c8fea66b9','{"replaced_default_version_uuid":"01a2c6e5-e60e-7554-afdd-c5a3cf13f663"}','2026-12-30T12:21:25.643579Z');
INSERT INTO version_events VALUES(15,'01a2c6e5-e80c-71d0-85a5-fd799fc5b036','01a2c6e5-e5fe-711f-8de5-014e5c84e5a4','01a2c6e5-e7fb-75c9-acbc-7d32f11fad0e','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Approved for all environments','01a2c6e5-e80b-71d4-b2ee-ff5c8fea66b9','{"replaced_default_version_uuid":"01a2c6e5-e60e-7554-afdd-c5a3cf13f663"}','2026-12-30T12:21:25.643579Z');
INSERT INTO version_events VALUES(16,'01a2c6e5-e9ac-748a-8e79-9e8002080b6f','01a2c6e5-e97f-74e2-96fd-8829b27bd610','01a2c6e5-e9ac-748a-8e79-9e7fcf26f029',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-30T12:21:26.058978Z');
INSERT INTO version_events VALUES(17,'01a2c6e5-e9c4-7367-a326-9e18ea63bf40','01a2c6e5-e97f-74e2-96fd-8829b27bd610','01a2c6e5-e9ac-748a-8e79-9e7fcf26f029','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Ready',NULL,'{"replaced_default_version_uuid":null}','2026-12-30T12:21:26.082729Z');
INSERT INTO version_events VALUES(18,'01a2c6e5-e9dd-73a7-b5da-66dba3f22850','01a2c6e5-e97f-74e2-96fd-8829b27bd610','01a2c6e5-e9dc-7616-b8b2-f1fdf2af0fb4',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-30T12:21:26.107274Z');
INSERT INTO version_events VALUES(19,'01a2c6e5-e9f8-75ef-a354-2d0dfc2243ee','01a2c6e5-e97f-74e2-96fd-8829b27bd610','01a2c6e5-e9ac-748a-8e79-9e7fcf26f029','default','deprecated',3,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Ready',NULL,'{"replaced_default_version_uuid":"01a2c6e5-e9ac-748a-8e79-9e7fcf26f029"}','2026-12-30T12:21:26.134583Z');
INSERT INTO version_events VALUES(20,'01a2c6e5-e9f8-75ef-a354-2d0f4d249c48','01a2c6e5-e97f-74e2-96fd-8829b27bd610','01a2c6e5-e9dc-7616-b8b2-f1fdf2af0fb4','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Ready',NULL,'{"replaced_default_version_uuid":"01a2c6e5-e9ac-748a-8e79-9e7fcf26f029"}','2026-12-30T12:21:26.134583Z');
INSERT INTO version_events VALUES(21,'01a2c6e5-ea0f-7301-b672-469130dd0e0c','01a2c6e5-e97f-74e2-96fd-8829b27bd610','01a2c6e5-e9ac-748a-8e79-9e7fcf26f029','deprecated','defective',4,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Leaks',NULL,'{}','2026-12-30T12:21:26.158206Z');
INSERT INTO version_events VALUES(22,'01a2c6e5-eb32-7727-a338-760ee365f57e','01a2c6e5-eb2e-7496-806d-74778677b697','01a2c6e5-eb30-7464-9cc3-fa70e40185f2',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-30T12:21:26.448264Z');
INSERT INTO version_events VALUES(23,'01a2c6e5-eb32-7727-a338-7610643515fe','01a2c6e5-eb2e-7496-806d-74778677b697','01a2c6e5-eb30-7464-9cc3-fa70e40185f2','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Next',NULL,'{"replaced_default_version_uuid":null}','2026-12-30T12:21:26.448264Z');
INSERT INTO version_events VALUES(24,'01a2c6e5-eb6f-7221-9a7c-8bbc08436194','01a2c6e5-eb2e-7496-806d-74778677b697','01a2c6e5-eb6e-704c-a80c-a2bfb7f72d0c',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-30T12:21:26.509354Z');
INSERT INTO version_events VALUES(25,'01a2c6e5-eb6f-7221-9a7c-8bbe1409d038','01a2c6e5-eb2e-7496-806d-74778677b697','01a2c6e5-eb30-7464-9cc3-fa70e40185f2','default','deprecated',3,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Next',NULL,'{"replaced_default_version_uuid":"01a2c6e5-eb30-7464-9cc3-fa70e40185f2"}','2026-12-30T12:21:26.509354Z');
INSERT INTO version_events VALUES(26,'01a2c6e5-eb6f-7221-9a7c-8bc050e0f1ee','01a2c6e5-eb2e-7496-806d-74778677b697','01a2c6e5-eb6e-704c-a80c-a2bfb7f72d0c','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Next',NULL,'{"replaced_default_version_uuid":"01a2c6e5-eb30-7464-9cc3-fa70e40185f2"}','2026-12-30T12:21:26.509354Z');
INSERT INTO version_events VALUES(27,'01a2c6e5-eb8f-70eb-92f1-534e6c1b5e32','01a2c6e5-eb2e-7496-806d-74778677b697','01a2c6e5-eb6e-704c-a80c-a2bfb7f72d0c','default','deprecated',3,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Slow','01a2c6e5-eb8f-70eb-92f1-534dd3e39d5a','{"replaced_default_version_uuid":"01a2c6e5-eb6e-704c-a80c-a2bfb7f72d0c"}','2026-12-30T12:21:26.542464Z');
INSERT INTO version_events VALUES(28,'01a2c6e5-eb8f-70eb-92f1-5350b92e6f12','01a2c6e5-eb2e-7496-806d-74778677b697','01a2c6e5-eb30-7464-9cc3-fa70e40185f2','deprecated','default',4,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Slow','01a2c6e5-eb8f-70eb-92f1-534dd3e39d5a','{"replaced_default_version_uuid":"01a2c6e5-eb6e-704c-a80c-a2bfb7f72d0c"}','2026-12-30T12:21:26.542464Z');
CREATE TABLE receipts (
    org              TEXT NOT NULL,
    scope            TEXT NOT NULL,
    idempotency_key  TEXT NOT NULL,
    fingerprint      TEXT NOT NULL,
    response         TEXT NOT NULL,
    created_at       TEXT NOT NULL,
    PRIMARY KEY (org, scope, idempotency_key)
);
INSERT INTO receipts VALUES('default','create module network','417ed5cc-4558-40b9-ab48-c3b471ccbb16','e2b2847fc01594a708725efe0c8e0c0823e85261b4e088afc6b4d715b2b0d15c','{"org_id":"default","uuid":"01a2c6e5-e5fe-711f-8de5-014e5c84e5a4","slug":"network","display_name":"Network","description":"","tags":{"team":"platform"},"resource_type":"network","status":"active","resource_version":1,"managed_default_generation":0,"created_at":"2026-12-30T12:21:25.117176Z"}','2026-12-30T12:21:25.117176Z');
INSERT INTO receipts VALUES('default','launch network','748f4cc24bce4907dd63c36a8c0f345eaf6e9dc5215d9bc9625db52c235aa985','748f4cc24bce4907dd63c36a8c0f345eaf6e9dc5215d9bc9625db52c235aa985','{"org_id":"default","module_uuid":"01a2c6e5-e5fe-711f-8de5-014e5c84e5a4","module_slug":"network","uuid":"01a2c6e5-e60e-7554-afdd-c5a3cf13f663","semantic_version":"1.0.0","opaque_version_id":"1.0.0","migration_generation":"v1","lifecycle_status":"default","verification_status":"unverified","artifact_digest":"","source_revision":"4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-30T12:21:25.1342Z"}','2026-12-30T12:21:25.1342Z');
INSERT INTO receipts VALUES('default','deploy 01a2c6e5-e5fb-7522-a031-03a1438a658a','3b6b8021-d104-4175-84f9-df285885ad79','586b4e694bcb54e80331e2a7ae11683ab6e4b949b20774b2cd2c46b35513b939','{"id":"01a2c6e5-e63a-77af-94ed-ae7784bd7759"}','2026-12-30T12:21:25.177414Z');
INSERT INTO receipts VALUES('default','support network','44d7a640-e739-4661-b52c-8bc992e09ed1','d3c0b2659d0b1181230cbd1fa11b3ba1828f6ba1a0b41685089a4ab135673991','{"module_id":"network","line":"1.0","until":"2099-03-31","head":"1.0.0","reason":"Payments moves after its audit","actor_name":"tester","updated_at":"2026-12-30T12:21:25.558203Z"}','2026-12-30T12:21:25.558203Z');
INSERT INTO receipts VALUES('default','pin 01a2c6e5-e5fb-7522-a031-03a1438a658a 01a2c6e5-e5fe-711f-8de5-014e5c84e5a4','133b9fe3-234f-412c-b14c-eaf1a55e292e','0afe8db7b187bbfa1fd3ad5ea750c3dc1bcd47de8687970449f77859a07d9959','{"id":"01a2c6e5-e7c6-7328-a31a-fdf24c346f48","org_id":"default","project_uuid":"01a2c6e5-e5e6-7702-a2b4-1f8c005151be","project_id":"shop","environment_uuid":"01a2c6e5-e5fb-7522-a031-03a1438a658a","environment_id":"europe","module_uuid":"01a2c6e5-e5fe-711f-8de5-014e5c84e5a4","version_uuid":"01a2c6e5-e60e-7554-afdd-c5a3cf13f663","status":"active","resource_version":1,"activation_event_id":"01a2c6e5-e7c6-7328-a31a-fdf3155d3e33","created_by":"617bacd3-03e7-58ba-9447-05b47802e801","created_at":"2026-12-30T12:21:25.571072Z","updated_at":"2026-12-30T12:21:25.571072Z"}','2026-12-30T12:21:25.571072Z');
INSERT INTO receipts VALUES('default','releases vpc','bc3a227f-4ef9-4a35-ab58-fae34def2b31','1e07faf297c42c33fd99fc5d70882ac325881860313cc5a7771576b08c361304','{"correlation_id":"01a2c6e5-e7cb-72aa-afc1-5538fd8d01e2","published":{"1.0.0":"01a2c6e5-e7ce-7638-adb1-f06074dd966c","1.0.1":"01a2c6e5-e7cc-75f1-971a-b2a061509909","1.1.0":"01a2c6e5-e7cf-74ff-bebe-0597180c85df","1.2.0-rc.1":"01a2c6e5-e7d0-75e2-9262-6b8d1679d303"},"position":10}','2026-12-30T12:21:25.579038Z');
INSERT INTO receipts VALUES('default','supersede network','9d4797f30a9f211d1add37b1bae4fa76cd396dff85c4fc41879f2a8d77b28c3c','6b67b8327b0eac84a962e70b3f3989db1b604aa70237ebc46050bf4c036eda53','{"org_id":"default","module_uuid":"01a2c6e5-e5fe-711f-8de5-014e5c84e5a4","module_slug":"network","uuid":"01a2c6e5-e7d5-7699-a551-94d41417094a","semantic_version":"1.1.0-rc.1","opaque_version_id":"1.1.0-rc.1","migration_generation":"managed","lifecycle_status":"proposed","verification_status":"unverified","artifact_digest":"","source_revision":"4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","resource_version":1,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-30T12:21:25.58861Z"}','2026-12-30T12:21:25.58861Z');
INSERT INTO receipts VALUES('default','bulk pin 01a2c6e5-e5fe-711f-8de5-014e5c84e5a4','e9d307a446b4aa169f92b376601a48c0dc4da6f6da56dcf9f4ac08c260432a97','804c4bc5636fb61d03da31b123e75b29571e683b62f897f16c0cbad1fd912e8c','{"operation_id":"01a2c6e5-e7ee-75fc-a8d4-84dc2bf86079","action":"pin","pins":[{"id":"01a2c6e5-e7c6-7328-a31a-fdf24c346f48","org_id":"default","project_uuid":"01a2c6e5-e5e6-7702-a2b4-1f8c005151be","project_id":"shop","environment_uuid":"01a2c6e5-e5fb-7522-a031-03a1438a658a","environment_id":"europe","module_uuid":"01a2c6e5-e5fe-711f-8de5-014e5c84e5a4","version_uuid":"01a2c6e5-e60e-7554-afdd-c5a3cf13f663","status":"active","resource_version":1,"activation_event_id":"01a2c6e5-e7c6-7328-a31a-fdf3155d3e33","created_by":"617bacd3-03e7-58ba-9447-05b47802e801","created_at":"2026-12-30T12:21:25.571072Z","updated_at":"2026-12-30T12:21:25.571072Z"}]}','2026-12-30T12:21:25.613744Z');
INSERT INTO receipts VALUES('default','note 01a2c6e5-e7c6-7328-a31a-fdf24c346f48 617bacd3-03e7-58ba-9447-05b47802e801','74f27ba3614103e8cbe092f276d3acc3c123d6074192c39d172e08f6b2e29e98','e3a7ef9ca7b45d3c8286c589017b37a7ca8361606da069828178356cf4be37ad','{"sequence":2,"id":"01a2c6e5-e7f5-7794-ac67-9f2c4fcde2a4","pin_id":"01a2c6e5-e7c6-7328-a31a-fdf24c346f48","revision":2,"event_type":"note_added","from_status":"active","to_status":"active","activation_event_id":"01a2c6e5-e7c6-7328-a31a-fdf3155d3e33","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","actor_type":"user","note":"The freeze now lasts until February","created_at":"2026-12-30T12:21:25.621071Z"}','2026-12-30T12:21:25.621071Z');
INSERT INTO receipts VALUES('default','graduate network 01a2c6e5-e7d5-7699-a551-94d41417094a','3de41fc06d1f5fd063047a7bd8d3d04ffb6247581b2458740f0a67d3ee6bd946','3de41fc06d1f5fd063047a7bd8d3d04ffb6247581b2458740f0a67d3ee6bd946','{"prerelease":{"org_id":"default","module_uuid":"01a2c6e5-e5fe-711f-8de5-014e5c84e5a4","module_slug":"network","uuid":"01a2c6e5-e7d5-7699-a551-94d41417094a","semantic_version":"1.1.0-rc.1","opaque_version_id":"1.1.0-rc.1","migration_generation":"managed","lifecycle_status":"deprecated","verification_status":"unverified","artifact_digest":"","source_revision":"4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-30T12:21:25.58861Z","deprecation_cause":"never_promoted"},"stable":{"org_id":"default","module_uuid":"01a2c6e5-e5fe-711f-8de5-014e5c84e5a4","module_slug":"network","uuid":"01a2c6e5-e7fb-75c9-acbc-7d32f11fad0e","semantic_version":"1.1.0","opaque_version_id":"1.1.0","migration_generation":"managed","lifecycle_status":"proposed","verification_status":"unverified","artifact_digest":"","source_revision":"4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","release_notes":"Turns on flow logs.","resource_version":1,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-30T12:21:25.626134Z"},"correlation_id":"01a2c6e5-e7fb-75c9-acbc-7d2fd017108e"}','2026-12-30T12:21:25.626134Z');
INSERT INTO receipts VALUES('default','transaction','98b5cba17b8946a54b536547328326ecdca0f3c3b10af99515156b3ae8715082','98b5cba17b8946a54b536547328326ecdca0f3c3b10af99515156b3ae8715082','{"correlation_id":"01a2c6e5-e80b-71d4-b2ee-ff5c8fea66b9","versions":[{"org_id":"default","module_uuid":"01a2c6e5-e5fe-711f-8de5-014e5c84e5a4","module_slug":"network","uuid":"01a2c6e5-e7fb-75c9-acbc-7d32f11fad0e","semantic_version":"1.1.0","opaque_version_id":"1.1.0","migration_generation":"managed","lifecycle_status":"default","verification_status":"unverified","artifact_digest":"","source_revision":"4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","release_notes":"Turns on flow logs.","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-30T12:21:25.626134Z"}]}','2026-12-30T12:21:25.643579Z');
INSERT INTO receipts VALUES('default','create module bucket','3cd08f30-0e96-46d6-bb55-c740b76dc446','cc300ae1673b1cbd97912bd2b27099a1c1603bb8bfc8321f4f62142aa5ea3e37','{"org_id":"default","uuid":"01a2c6e5-e97f-74e2-96fd-8829b27bd610","slug":"bucket","display_name":"bucket","description":"","tags":{"für":"alle"},"resource_type":"any","status":"active","resource_version":1,"managed_default_generation":0,"created_at":"2026-12-30T12:21:26.014716Z"}','2026-12-30T12:21:26.014716Z');
INSERT INTO receipts VALUES('default','create module retired','303a9ca3-0152-499a-a60a-dc968f528450','eeedb19f3338c780176849668ceeded509315c9b29e5c72cb9d23e2d4f6acec1','{"org_id":"default","uuid":"01a2c6e5-e995-71b3-925a-2161395f523a","slug":"retired","display_name":"retired","description":"","tags":{"für":"alle"},"resource_type":"any","status":"active","resource_version":1,"managed_default_generation":0,"created_at":"2026-12-30T12:21:26.036665Z"}','2026-12-30T12:21:26.036665Z');
INSERT INTO receipts VALUES('default','publish bucket','b0daccb8-26b6-4db7-930e-b2b6fb7c9314','f165c05d33274e56e0a26596b5c5d5f7b864803e7ec8c3234df0f4db80ef202a','{"org_id":"default","module_uuid":"01a2c6e5-e97f-74e2-96fd-8829b27bd610","module_slug":"bucket","uuid":"01a2c6e5-e9ac-748a-8e79-9e7fcf26f029","semantic_version":"1.0.0+build","opaque_version_id":"1.0.0+build","migration_generation":"managed","lifecycle_status":"proposed","verification_status":"unverified","artifact_digest":"","source_revision":"","resource_version":1,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-30T12:21:26.058978Z"}','2026-12-30T12:21:26.058978Z');
INSERT INTO receipts VALUES('default','promote bucket 1.0.0+build','7194cb35-df55-48a2-bbff-d819ecf9178b','77f01262b9de2a10907bd98ead54d4b6b33da5fe1d5a03e4d0f39eae2dad3f92','{"org_id":"default","module_uuid":"01a2c6e5-e97f-74e2-96fd-8829b27bd610","module_slug":"bucket","uuid":"01a2c6e5-e9ac-748a-8e79-9e7fcf26f029","semantic_version":"1.0.0+build","opaque_version_id":"1.0.0+build","migration_generation":"v1","lifecycle_status":"default","verification_status":"unverified","artifact_digest":"","source_revision":"","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-30T12:21:26.058978Z"}','2026-12-30T12:21:26.082729Z');
INSERT INTO receipts VALUES('default','publish bucket','58e70518-f5e6-41b1-a22c-60e5c35f7316','9cf6ba84cf686f308b8361259a2ef19ea17aeb568bcd16bc146cf0795bb94332','{"org_id":"default","module_uuid":"01a2c6e5-e97f-74e2-96fd-8829b27bd610","module_slug":"bucket","uuid":"01a2c6e5-e9dc-7616-b8b2-f1fdf2af0fb4","semantic_version":"1.0.1","opaque_version_id":"1.0.1","migration_generation":"managed","lifecycle_status":"proposed","verification_status":"unverified","artifact_digest":"","source_revision":"","resource_version":1,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-30T12:21:26.107274Z"}','2026-12-30T12:21:26.107274Z');
INSERT INTO receipts VALUES('default','promote bucket 1.0.1','44358c5b-7001-4441-991e-7adda48a4863','77f01262b9de2a10907bd98ead54d4b6b33da5fe1d5a03e4d0f39eae2dad3f92','{"org_id":"default","module_uuid":"01a2c6e5-e97f-74e2-96fd-8829b27bd610","module_slug":"bucket","uuid":"01a2c6e5-e9dc-7616-b8b2-f1fdf2af0fb4","semantic_version":"1.0.1","opaque_version_id":"1.0.1","migration_generation":"managed","lifecycle_status":"default","verification_status":"unverified","artifact_digest":"","source_revision":"","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-30T12:21:26.107274Z"}','2026-12-30T12:21:26.134583Z');
INSERT INTO receipts VALUES('default','mark-defective bucket 1.0.0+build','1cee7802-35e4-425f-bae3-b6f3c7b8cd95','3d6d4a02c4a8508e3dfdc71a1359377fb827d94e632da4a1310870a63e08c237','{"org_id":"default","module_uuid":"01a2c6e5-e97f-74e2-96fd-8829b27bd610","module_slug":"bucket","uuid":"01a2c6e5-e9ac-748a-8e79-9e7fcf26f029","semantic_version":"1.0.0+build","opaque_version_id":"1.0.0+build","migration_generation":"v1","lifecycle_status":"defective","verification_status":"unverified","artifact_digest":"","source_revision":"","resource_version":4,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-30T12:21:26.058978Z"}','2026-12-30T12:21:26.158206Z');
INSERT INTO receipts VALUES('default','archive module retired','archive-retired','43e555df2442d5396889f57da13379ffb3a46b1d5a1087da68a6c02bc82efb30','{"org_id":"default","uuid":"01a2c6e5-e995-71b3-925a-2161395f523a","slug":"retired","display_name":"retired","description":"","tags":{"für":"alle"},"resource_type":"any","status":"archived","resource_version":2,"managed_default_generation":0,"created_at":"2026-12-30T12:21:26.036665Z","archived_at":"2026-12-30T12:21:26.1822Z","archived_by":"617bacd3-03e7-58ba-9447-05b47802e801","archive_reason":"Unused"}','2026-12-30T12:21:26.1822Z');
INSERT INTO receipts VALUES('default','deploy 01a2c6e5-ea68-760c-b1a8-23bdc1b63fa9','24b4097b-1c4c-4b29-a1b2-e3cb89c64e9a','9f70c89eb91e0d74e27b7937758557e45aec6a25fa51c9f44a4b3b6d63c6782f','{"id":"01a2c6e5-ea7d-7563-88ba-986aad9f2684"}','2026-12-30T12:21:26.268924Z');
INSERT INTO receipts VALUES('default','support bucket','63127d6d-73bd-4411-bb3c-03b9213eaef6','eb76f5a64ab35a1d2f7384408b5d1fea10d22026d8ab9abe3aaa99b988f80be7','{"module_id":"bucket","line":"1.0","head":"1.0.1","reason":"Audit","actor_name":"tester","updated_at":"2026-12-30T12:21:26.33699Z"}','2026-12-30T12:21:26.33699Z');
INSERT INTO receipts VALUES('default','create module files','df869059-b349-4276-b483-63eb8f96cd28','5da93a637bd465f5fafd9adecfb584b58e2186469de07e63f21d4e7b3bfba397','{"org_id":"default","uuid":"01a2c6e5-eb2e-7496-806d-74778677b697","slug":"files","display_name":"files","description":"","tags":{},"resource_type":"terraform-module","status":"active","resource_version":1,"managed_default_generation":0,"created_at":"2026-12-30T12:21:26.446098Z"}','2026-12-30T12:21:26.446098Z');
INSERT INTO receipts VALUES('default','launch files','b9d70b0b9003b67355809c80a2b1849111eb6f4870783e743cb45fecf8281a44','b4b5aa33665a6ddb29ce3352e4a3e1027a24dda644e9bc2efe70acf9d290371c','{"org_id":"default","module_uuid":"01a2c6e5-eb2e-7496-806d-74778677b697","module_slug":"files","uuid":"01a2c6e5-eb30-7464-9cc3-fa70e40185f2","semantic_version":"1.0.0","opaque_version_id":"1.0.0","migration_generation":"v1","lifecycle_status":"default","verification_status":"unverified","artifact_digest":"sha256:bb70ed17608701e927513ae87de30ab008eef64da788d359de86f0a3770d4e11","source_revision":"188ded81f4a1f03ba745f1557731ba659607af38","release_notes":"- 1.0.0","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-30T12:21:26.448264Z","source_tag":{"name":"v1.0.0","committed_at":"2026-12-30T12:21:26Z"},"package_id":"290b0b07cf490c46fe34687ad27b6fdeb079c1bc9536f03499e97a4a85c5157d"}','2026-12-30T12:21:26.448264Z');
INSERT INTO receipts VALUES('default','launch files','d17ccd5911eb1961c29ead48a2536cd2e1c44a89ecaf3af5a7d849adf06ac470','ec7db81643c65691a9cb32e8877e0bd708fcaf0f3120d1f953aef926e6143e41','{"org_id":"default","module_uuid":"01a2c6e5-eb2e-7496-806d-74778677b697","module_slug":"files","uuid":"01a2c6e5-eb6e-704c-a80c-a2bfb7f72d0c","semantic_version":"1.1.0","opaque_version_id":"1.1.0","migration_generation":"managed","lifecycle_status":"default","verification_status":"unverified","artifact_digest":"sha256:a4e24d34c08f34227f8fd0f4814e6d852c7029d532fad1f81188d32958f8b55e","source_revision":"1e4f46954669d43a7dd9f38cad8fc261b29a3967","release_notes":"- 1.1.0","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-30T12:21:26.509354Z","source_tag":{"name":"v1.1.0","committed_at":"2026-12-30T12:21:26Z"},"package_id":"9d34c02e7533ac00caa60cc3856d3994909aac47aa4674798f4cf1f8b00090c7"}','2026-12-30T12:21:26.509354Z');
INSERT INTO receipts VALUES('default','rollback files','a687e092-af7c-43ea-a507-174a23fab0b7','6da5dfa28367baadad1f7e942d9e3c60cc974001e9a621dbe80756a13a99f078','{"correlation_id":"01a2c6e5-eb8f-70eb-92f1-534dd3e39d5a","versions":[{"org_id":"default","module_uuid":"01a2c6e5-eb2e-7496-806d-74778677b697","module_slug":"files","uuid":"01a2c6e5-eb6e-704c-a80c-a2bfb7f72d0c","semantic_version":"1.1.0","opaque_version_id":"1.1.0","migration_generation":"managed","lifecycle_status":"deprecated","verification_status":"unverified","artifact_digest":"sha256:a4e24d34c08f34227f8fd0f4814e6d852c7029d532fad1f81188d32958f8b55e","source_revision":"1e4f46954669d43a7dd9f38cad8fc261b29a3967","release_notes":"- 1.1.0","resource_version":3,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-30T12:21:26.509354Z","deprecation_cause":"rolled_back","source_tag":{"name":"v1.1.0","committed_at":"2026-12-30T12:21:26Z"},"package_id":"9d34c02e7533ac00caa60cc3856d3994909aac47aa4674798f4cf1f8b00090c7"},{"org_id":"default","module_uuid":"01a2c6e5-eb2e-7496-806d-74778677b697","module_slug":"files","uuid":"01a2c6e5-eb30-7464-9cc3-fa70e40185f2","semantic_version":"1.0.0","opaque_version_id":"1.0.0","migration_generation":"v1","lifecycle_status":"default","verification_status":"unverified","artifact_digest":"sha256:bb70ed17608701e927513ae87de30ab008eef64da788d359de86f0a3770d4e11","source_revision":"188ded81f4a1f03ba745f1557731ba659607af38","release_notes":"- 1.0.0","resource_version":4,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-30T12:21:26.448264Z","source_tag":{"name":"v1.0.0","committed_at":"2026-12-30T12:21:26Z"},"package_id":"290b0b07cf490c46fe34687ad27b6fdeb079c1bc9536f03499e97a4a85c5157d"}]}','2026-12-30T12:21:26.542464Z');
INSERT INTO receipts VALUES('default','deploy 01a2c6e5-ec3d-70e6-9764-7bea541c6786','d9cc3481-7946-44dd-80cc-58f7503b84c5','da09e4405da4b404786b8b5c4d57f3ccf351e88dd37b2ccf1699b4bd2c2842b4','{"id":"01a2c6e5-ec3f-75a9-a811-8e8b71426e67"}','2026-12-30T12:21:26.718852Z');
INSERT INTO receipts VALUES('default','deploy 01a2c6e5-ec3d-70e6-9764-7bea541c6786','161d5288-ba7c-46c7-977c-27b920d14162','792d7fb6801c8c16536bb9b8476c5d3334c3e912884f161a2ffe8c37408ecd17','{"id":"01a2c6e5-ec85-7667-9ce0-2ac5056985c3"}','2026-12-30T12:21:26.789026Z');
INSERT INTO receipts VALUES('default','deploy 01a2c6e5-ee38-7478-a230-2b75b9f536ce','134e8cd5-5769-4688-b00a-ba827ef89303','7a2a447e504952f5b7377cb3960c0b18bb900c5b02ae0f5a89eb3ac9b762e95d','{"id":"01a2c6e5-ee39-722d-93d5-e176dc5fd6fa"}','2026-12-30T12:21:27.22543Z');
CREATE TABLE tokens (
    org              TEXT NOT NULL,
    name             TEXT NOT NULL,
    secret_hash      TEXT NOT NULL UNIQUE,
    actor            TEXT NOT NULL,
    created_at       TEXT NOT NULL, expires_at TEXT, last_used_at TEXT, overlap_until TEXT, previous_hash TEXT, grants TEXT NOT NULL DEFAULT '[]', sign_in TEXT, discard_at BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (org, name)
);
INSERT INTO tokens VALUES('default','scoped','3f5c7d18e4e96c79d8ae2a96e036f72ee5ff49fcfb6c591085466826818db63d','411124f2-da8d-4c69-8357-a340f7c3f6b3','2026-12-30T12:21:26.290245Z','2027-03-30T12:21:26.315463Z',NULL,'2026-12-30T13:21:26.315481Z','89a6afa667d5e19a0ccfbe1061e630fd586c1776a8d2c735232fd90db83352d8','[{"permissions":["deployment_write"],"scope":{"name":"shop","project_uuid":"01a2c6e5-e5e6-7702-a2b4-1f8c005151be"},"registry_gate":"enforce"}]',NULL,0);
INSERT INTO tokens VALUES('default','owner','1b80b8d6f21b3c70fdd5f8326770fede8750a2d7151501eb0477780a84f56003','db9cd41e-7408-465b-89b2-ce44f6131ab9','2026-12-30T12:21:26.357735Z',NULL,NULL,NULL,NULL,'[{"permissions":["*"],"scope":null,"registry_gate":"protect","modules":["net*"]}]',NULL,0);
INSERT INTO tokens VALUES('default','reader','df764f78e829fbf86e5a8c93894ccb93cbeb6e3d0db1457537f3371a344573b6','9e533c08-6992-4738-a53d-896937498e41','2026-12-30T12:21:27.610291Z',NULL,NULL,NULL,NULL,'[{"permissions":["module.read"],"scope":null,"registry_gate":"protect"}]',NULL,0);
CREATE TABLE projects (
    org              TEXT NOT NULL,
    id               TEXT NOT NULL,
    record           TEXT NOT NULL,
    PRIMARY KEY (org, id)
);
INSERT INTO projects VALUES('default','shop','{"id":"shop","uuid":"01a2c6e5-e5e6-7702-a2b4-1f8c005151be","display_name":"Web shop","status":"active","created_at":"2026-12-30T12:21:25.094092Z","updated_at":"2026-12-30T12:21:25.094092Z"}');
INSERT INTO projects VALUES('default','live','{"id":"live","uuid":"01a2c6e5-ec3b-70a5-bcfe-d2e3b3fec7dc","display_name":"live","status":"active","created_at":"2026-12-30T12:21:26.715355Z","updated_at":"2026-12-30T12:21:26.715355Z"}');
INSERT INTO projects VALUES('default','hosted','{"id":"hosted","uuid":"01a2c6e5-ee36-7205-ac51-615fe968cae4","display_name":"hosted","status":"active","created_at":"2026-12-30T12:21:27.222613Z","updated_at":"2026-12-30T12:21:27.222613Z"}');
CREATE TABLE environment_types (
    org              TEXT NOT NULL,
    id               TEXT NOT NULL,
    record           TEXT NOT NULL,
    PRIMARY KEY (org, id)
);
INSERT INTO environment_types VALUES('default','production','{"id":"production","uuid":"01a2c6e5-e5e3-73ac-90a2-9d450280724e","display_name":"production","is_production":true,"created_at":"2026-12-30T12:21:25.091227Z"}');
INSERT INTO environment_types VALUES('default','prod','{"id":"prod","uuid":"01a2c6e5-ec3d-70e6-9764-7be937b689eb","display_name":"prod","is_production":true,"created_at":"2026-12-30T12:21:26.717057Z"}');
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
INSERT INTO environments VALUES('01a2c6e5-e5fb-7522-a031-03a1438a658a','default','shop','europe','production','{"id":"europe","uuid":"01a2c6e5-e5fb-7522-a031-03a1438a658a","project_id":"shop","project_uuid":"01a2c6e5-e5e6-7702-a2b4-1f8c005151be","env_type_id":"production","display_name":"europe","labels":{},"status":"active","created_at":"2026-12-30T12:21:25.115493Z","updated_at":"2026-12-30T12:21:25.115493Z"}',NULL,'01a2c6e5-e63a-77af-94ed-ae7784bd7759','2026-12-30T12:21:25.177414Z',NULL,NULL,1);
INSERT INTO environments VALUES('01a2c6e5-ea68-760c-b1a8-23bdc1b63fa9','default','shop','asia','production','{"id":"asia","uuid":"01a2c6e5-ea68-760c-b1a8-23bdc1b63fa9","project_id":"shop","project_uuid":"01a2c6e5-e5e6-7702-a2b4-1f8c005151be","env_type_id":"production","display_name":"asia","labels":{},"status":"active","created_at":"2026-12-30T12:21:26.247944Z","updated_at":"2026-12-30T12:21:26.247944Z"}',NULL,NULL,NULL,NULL,NULL,-1);
INSERT INTO environments VALUES('01a2c6e5-ec3d-70e6-9764-7bea541c6786','default','live','prod','prod','{"id":"prod","uuid":"01a2c6e5-ec3d-70e6-9764-7bea541c6786","project_id":"live","project_uuid":"01a2c6e5-ec3b-70a5-bcfe-d2e3b3fec7dc","env_type_id":"prod","display_name":"prod","labels":{},"status":"active","created_at":"2026-12-30T12:21:26.717705Z","updated_at":"2026-12-30T12:21:26.717705Z"}',NULL,'01a2c6e5-ec85-7667-9ce0-2ac5056985c3','2026-12-30T12:21:26.789026Z','{"repository":"","root":"live/prod","workspace":"default","state":{"lineage":"d689bc74-e113-dba2-8016-8ffabfbf90b6","is_empty":false}}','d689bc74-e113-dba2-8016-8ffabfbf90b6',-1);
INSERT INTO environments VALUES('01a2c6e5-ee38-7478-a230-2b75b9f536ce','default','hosted','prod','prod','{"id":"prod","uuid":"01a2c6e5-ee38-7478-a230-2b75b9f536ce","project_id":"hosted","project_uuid":"01a2c6e5-ee36-7205-ac51-615fe968cae4","env_type_id":"prod","display_name":"prod","labels":{},"status":"active","created_at":"2026-12-30T12:21:27.224532Z","updated_at":"2026-12-30T12:21:27.224532Z"}',NULL,'01a2c6e5-ee39-722d-93d5-e176dc5fd6fa','2026-12-30T12:21:27.22543Z',NULL,NULL,-1);
CREATE TABLE deployments (
    sequence         INTEGER PRIMARY KEY,
    id               TEXT NOT NULL UNIQUE,
    environment_uuid TEXT NOT NULL REFERENCES environments (uuid),
    record           TEXT NOT NULL
);
INSERT INTO deployments VALUES(1,'01a2c6e5-e63a-77af-94ed-ae7784bd7759','01a2c6e5-e5fb-7522-a031-03a1438a658a','{"id":"01a2c6e5-e63a-77af-94ed-ae7784bd7759","project_id":"shop","environment_id":"europe","environment_uuid":"01a2c6e5-e5fb-7522-a031-03a1438a658a","status":"succeeded","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","created_at":"2026-12-30T12:21:25.177414Z","modules":[{"module_id":"network","semantic_version":"1.0.0","module_uuid":"01a2c6e5-e5fe-711f-8de5-014e5c84e5a4","version_uuid":"01a2c6e5-e60e-7554-afdd-c5a3cf13f663"}]}');
INSERT INTO deployments VALUES(2,'01a2c6e5-ea7d-7563-88ba-986aad9f2684','01a2c6e5-ea68-760c-b1a8-23bdc1b63fa9','{"id":"01a2c6e5-ea7d-7563-88ba-986aad9f2684","project_id":"shop","environment_id":"asia","environment_uuid":"01a2c6e5-ea68-760c-b1a8-23bdc1b63fa9","status":"failed","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","created_at":"2026-12-30T12:21:26.268924Z","modules":[]}');
INSERT INTO deployments VALUES(3,'01a2c6e5-ec3f-75a9-a811-8e8b71426e67','01a2c6e5-ec3d-70e6-9764-7bea541c6786','{"id":"01a2c6e5-ec3f-75a9-a811-8e8b71426e67","project_id":"live","environment_id":"prod","environment_uuid":"01a2c6e5-ec3d-70e6-9764-7bea541c6786","status":"started","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","created_at":"2026-12-30T12:21:26.718852Z","modules":[{"module_id":"files","semantic_version":"1.0.0","module_uuid":"01a2c6e5-eb2e-7496-806d-74778677b697","version_uuid":"01a2c6e5-eb30-7464-9cc3-fa70e40185f2"}],"root":"live/prod","origin":{"repository":"","root":"live/prod","workspace":"default","state":{"is_empty":true}},"calls":[{"key":"it","source":"example.com/files at v1.0.0","evidence_id":"458551099b8ea6bad9848183398b1bb1c849d5af498486924f1b07a462ca22e1"}]}');
INSERT INTO deployments VALUES(4,'01a2c6e5-ec85-7667-9ce0-2ac5056985c3','01a2c6e5-ec3d-70e6-9764-7bea541c6786','{"id":"01a2c6e5-ec85-7667-9ce0-2ac5056985c3","project_id":"live","environment_id":"prod","environment_uuid":"01a2c6e5-ec3d-70e6-9764-7bea541c6786","status":"succeeded","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","created_at":"2026-12-30T12:21:26.789026Z","modules":[{"module_id":"files","semantic_version":"1.0.0","module_uuid":"01a2c6e5-eb2e-7496-806d-74778677b697","version_uuid":"01a2c6e5-eb30-7464-9cc3-fa70e40185f2"}],"root":"live/prod","origin":{"repository":"","root":"live/prod","workspace":"default","state":{"lineage":"d689bc74-e113-dba2-8016-8ffabfbf90b6","is_empty":false}},"calls":[{"key":"it","source":"example.com/files at v1.0.0","evidence_id":"458551099b8ea6bad9848183398b1bb1c849d5af498486924f1b07a462ca22e1"}]}');
INSERT INTO deployments VALUES(5,'01a2c6e5-ee39-722d-93d5-e176dc5fd6fa','01a2c6e5-ee38-7478-a230-2b75b9f536ce','{"id":"01a2c6e5-ee39-722d-93d5-e176dc5fd6fa","project_id":"hosted","environment_id":"prod","environment_uuid":"01a2c6e5-ee38-7478-a230-2b75b9f536ce","status":"succeeded","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","created_at":"2026-12-30T12:21:27.22543Z","modules":[],"root":".","origin":{"repository":"","root":".","workspace":"default","state":{"lineage":"074e04ae-7e7c-6782-fd59-8fdcbe7a8718","is_empty":false}}}');
CREATE TABLE deployed_versions (
    deployment_id    TEXT NOT NULL REFERENCES deployments (id),
    module_uuid      TEXT NOT NULL,
    version_uuid     TEXT NOT NULL REFERENCES versions (uuid), deployment_sequence BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (deployment_id, module_uuid, version_uuid)
);
INSERT INTO deployed_versions VALUES('01a2c6e5-e63a-77af-94ed-ae7784bd7759','01a2c6e5-e5fe-711f-8de5-014e5c84e5a4','01a2c6e5-e60e-7554-afdd-c5a3cf13f663',1);
INSERT INTO deployed_versions VALUES('01a2c6e5-ec3f-75a9-a811-8e8b71426e67','01a2c6e5-eb2e-7496-806d-74778677b697','01a2c6e5-eb30-7464-9cc3-fa70e40185f2',3);
INSERT INTO deployed_versions VALUES('01a2c6e5-ec85-7667-9ce0-2ac5056985c3','01a2c6e5-eb2e-7496-806d-74778677b697','01a2c6e5-eb30-7464-9cc3-fa70e40185f2',4);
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
INSERT INTO pins VALUES(1,'01a2c6e5-e7c6-7328-a31a-fdf24c346f48','default','01a2c6e5-e5fb-7522-a031-03a1438a658a','01a2c6e5-e5fe-711f-8de5-014e5c84e5a4','01a2c6e5-e60e-7554-afdd-c5a3cf13f663','active','{"id":"01a2c6e5-e7c6-7328-a31a-fdf24c346f48","org_id":"default","project_uuid":"01a2c6e5-e5e6-7702-a2b4-1f8c005151be","project_id":"shop","environment_uuid":"01a2c6e5-e5fb-7522-a031-03a1438a658a","environment_id":"europe","module_uuid":"01a2c6e5-e5fe-711f-8de5-014e5c84e5a4","version_uuid":"01a2c6e5-e60e-7554-afdd-c5a3cf13f663","status":"active","resource_version":1,"activation_event_id":"01a2c6e5-e7c6-7328-a31a-fdf3155d3e33","created_by":"617bacd3-03e7-58ba-9447-05b47802e801","created_at":"2026-12-30T12:21:25.571072Z","updated_at":"2026-12-30T12:21:25.571072Z"}');
CREATE TABLE pin_events (
    sequence         INTEGER PRIMARY KEY,
    pin_id           TEXT NOT NULL REFERENCES pins (id),
    revision         BIGINT NOT NULL,
    record           TEXT NOT NULL,
    UNIQUE (pin_id, revision)
);
INSERT INTO pin_events VALUES(1,'01a2c6e5-e7c6-7328-a31a-fdf24c346f48',1,'{"sequence":0,"id":"01a2c6e5-e7c6-7328-a31a-fdf3155d3e33","pin_id":"01a2c6e5-e7c6-7328-a31a-fdf24c346f48","revision":0,"event_type":"created","to_status":"active","activation_event_id":"01a2c6e5-e7c6-7328-a31a-fdf3155d3e33","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","actor_type":"user","reason":"Change freeze until January","created_at":"2026-12-30T12:21:25.571072Z"}');
INSERT INTO pin_events VALUES(2,'01a2c6e5-e7c6-7328-a31a-fdf24c346f48',2,'{"sequence":0,"id":"01a2c6e5-e7f5-7794-ac67-9f2c4fcde2a4","pin_id":"01a2c6e5-e7c6-7328-a31a-fdf24c346f48","revision":0,"event_type":"note_added","from_status":"active","to_status":"active","activation_event_id":"01a2c6e5-e7c6-7328-a31a-fdf3155d3e33","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","actor_type":"user","note":"The freeze now lasts until February","created_at":"2026-12-30T12:21:25.621071Z"}');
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
INSERT INTO support_lines VALUES('01a2c6e5-e5fe-711f-8de5-014e5c84e5a4','1.0','2099-03-31','1.0.0','Payments moves after its audit','tester','2026-12-30T12:21:25.558203Z');
INSERT INTO support_lines VALUES('01a2c6e5-e97f-74e2-96fd-8829b27bd610','1.0',NULL,'1.0.1','Audit','tester','2026-12-30T12:21:26.33699Z');
CREATE TABLE version_sources (
    org              TEXT NOT NULL,
    -- `module_source` without its query, or as much of it as an index can hold.
    address          TEXT NOT NULL,
    version_uuid     TEXT NOT NULL PRIMARY KEY REFERENCES versions (uuid)
);
INSERT INTO version_sources VALUES('default','git::https://example.com/modules.git//network','01a2c6e5-e60e-7554-afdd-c5a3cf13f663');
INSERT INTO version_sources VALUES('default','terraform-aws-modules/vpc/aws','01a2c6e5-e7cc-75f1-971a-b2a061509909');
INSERT INTO version_sources VALUES('default','terraform-aws-modules/vpc/aws','01a2c6e5-e7ce-7638-adb1-f06074dd966c');
INSERT INTO version_sources VALUES('default','terraform-aws-modules/vpc/aws','01a2c6e5-e7cf-74ff-bebe-0597180c85df');
INSERT INTO version_sources VALUES('default','inline','01a2c6e5-e7d0-75e2-9262-6b8d1679d303');
INSERT INTO version_sources VALUES('default','git::https://example.com/modules.git//network','01a2c6e5-e7d5-7699-a551-94d41417094a');
INSERT INTO version_sources VALUES('default','git::https://example.com/modules.git//network','01a2c6e5-e7fb-75c9-acbc-7d32f11fad0e');
INSERT INTO version_sources VALUES('default','inline','01a2c6e5-e9ac-748a-8e79-9e7fcf26f029');
INSERT INTO version_sources VALUES('default','inline','01a2c6e5-e9dc-7616-b8b2-f1fdf2af0fb4');
INSERT INTO version_sources VALUES('default','git::https://example.com/files.git','01a2c6e5-eb30-7464-9cc3-fa70e40185f2');
INSERT INTO version_sources VALUES('default','git::https://example.com/files.git','01a2c6e5-eb6e-704c-a80c-a2bfb7f72d0c');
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
INSERT INTO feed VALUES(1,'default','module','network',NULL,NULL,1798633285117176,'{"id":"01a2c6e5-e5fe-711f-8de5-014fab4f526f","type":"module.created","org_id":"default","created_at":"2026-12-30T12:21:25.117176Z","actor_name":"tester","module_id":"network"}',NULL);
INSERT INTO feed VALUES(2,'default','version','network',NULL,NULL,1798633285134200,'{"id":"01a2c6e5-e60f-722d-b56d-0d8b1b733ebb","type":"version.published","org_id":"default","created_at":"2026-12-30T12:21:25.1342Z","actor_name":"tester","module_id":"network","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(3,'default','version','network',NULL,NULL,1798633285134200,'{"id":"01a2c6e5-e60f-722d-b56d-0d8d32674943","type":"version.promoted","org_id":"default","created_at":"2026-12-30T12:21:25.1342Z","actor_name":"tester","reason":"First release","module_id":"network","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(4,'default','deployment',NULL,'01a2c6e5-e5e6-7702-a2b4-1f8c005151be','01a2c6e5-e5fb-7522-a031-03a1438a658a',1798633285177414,'{"id":"01a2c6e5-e63c-76b6-b9a6-dbabd3976d44","type":"deployment.succeeded","org_id":"default","created_at":"2026-12-30T12:21:25.177414Z","actor_name":"tester","environment":"shop/europe","modules":["network@1.0.0"]}',NULL);
INSERT INTO feed VALUES(5,'default','support','network',NULL,NULL,1798633285558203,'{"id":"01a2c6e5-e7b6-7737-a8b0-9c6d0fd36914","type":"support.started","org_id":"default","created_at":"2026-12-30T12:21:25.558203Z","actor_name":"tester","reason":"Payments moves after its audit","module_id":"network","line":"1.0","until":"2099-03-31"}',NULL);
INSERT INTO feed VALUES(6,'default','pin','network','01a2c6e5-e5e6-7702-a2b4-1f8c005151be','01a2c6e5-e5fb-7522-a031-03a1438a658a',1798633285571072,'{"id":"01a2c6e5-e7c7-70f7-b50d-0d648eb7eb5b","type":"pin.created","org_id":"default","created_at":"2026-12-30T12:21:25.571072Z","actor_name":"tester","reason":"Change freeze until January","module_id":"network","semantic_version":"1.0.0","environment":"shop/europe"}',NULL);
INSERT INTO feed VALUES(7,'default','module','vpc',NULL,NULL,1798633285579038,'{"id":"01a2c6e5-e7cb-72aa-afc1-5537051fb41b","type":"module.created","org_id":"default","created_at":"2026-12-30T12:21:25.579038Z","actor_name":"tester","module_id":"vpc"}',NULL);
INSERT INTO feed VALUES(8,'default','version','vpc',NULL,NULL,1798633285579038,'{"id":"01a2c6e5-e7cd-7743-9275-45c8e5b98b37","type":"version.published","org_id":"default","created_at":"2026-12-30T12:21:25.579038Z","actor_name":"tester","module_id":"vpc","semantic_version":"1.0.1"}',NULL);
INSERT INTO feed VALUES(9,'default','version','vpc',NULL,NULL,1798633285579038,'{"id":"01a2c6e5-e7cd-7743-9275-45ca68b1944a","type":"version.defective","org_id":"default","created_at":"2026-12-30T12:21:25.579038Z","actor_name":"tester","reason":"Opens port 22","module_id":"vpc","semantic_version":"1.0.1","affected_environments":[],"unknown_environments":1}','defective');
INSERT INTO feed VALUES(10,'default','version','vpc',NULL,NULL,1798633285579038,'{"id":"01a2c6e5-e7ce-7638-adb1-f06252d49abb","type":"version.published","org_id":"default","created_at":"2026-12-30T12:21:25.579038Z","actor_name":"tester","module_id":"vpc","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(11,'default','version','vpc',NULL,NULL,1798633285579038,'{"id":"01a2c6e5-e7ce-7638-adb1-f0648313bb17","type":"version.promoted","org_id":"default","created_at":"2026-12-30T12:21:25.579038Z","actor_name":"tester","reason":"CHG-1042","module_id":"vpc","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(12,'default','version','vpc',NULL,NULL,1798633285579038,'{"id":"01a2c6e5-e7cf-74ff-bebe-0599138d252c","type":"version.published","org_id":"default","created_at":"2026-12-30T12:21:25.579038Z","actor_name":"tester","module_id":"vpc","semantic_version":"1.1.0"}',NULL);
INSERT INTO feed VALUES(13,'default','version','vpc',NULL,NULL,1798633285579038,'{"id":"01a2c6e5-e7cf-74ff-bebe-059b42e30d35","type":"version.deprecated","org_id":"default","created_at":"2026-12-30T12:21:25.579038Z","actor_name":"tester","reason":"CHG-1042","module_id":"vpc","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(14,'default','version','vpc',NULL,NULL,1798633285579038,'{"id":"01a2c6e5-e7cf-74ff-bebe-059d67ddbb4d","type":"version.promoted","org_id":"default","created_at":"2026-12-30T12:21:25.579038Z","actor_name":"tester","reason":"CHG-1042","module_id":"vpc","semantic_version":"1.1.0"}',NULL);
INSERT INTO feed VALUES(15,'default','version','vpc',NULL,NULL,1798633285579038,'{"id":"01a2c6e5-e7d0-75e2-9262-6b8ffb889832","type":"version.published","org_id":"default","created_at":"2026-12-30T12:21:25.579038Z","actor_name":"tester","module_id":"vpc","semantic_version":"1.2.0-rc.1"}',NULL);
INSERT INTO feed VALUES(16,'default','version','network',NULL,NULL,1798633285588610,'{"id":"01a2c6e5-e7d6-77db-b55c-e62febed0462","type":"version.published","org_id":"default","created_at":"2026-12-30T12:21:25.58861Z","actor_name":"tester","module_id":"network","semantic_version":"1.1.0-rc.1"}',NULL);
INSERT INTO feed VALUES(17,'default','pin','network','01a2c6e5-e5e6-7702-a2b4-1f8c005151be','01a2c6e5-e5fb-7522-a031-03a1438a658a',1798633285621071,'{"id":"01a2c6e5-e7f5-7794-ac67-9f2d1a6371a4","type":"pin.noted","org_id":"default","created_at":"2026-12-30T12:21:25.621071Z","actor_name":"tester","reason":"The freeze now lasts until February","module_id":"network","semantic_version":"1.0.0","environment":"shop/europe"}',NULL);
INSERT INTO feed VALUES(18,'default','version','network',NULL,NULL,1798633285626134,'{"id":"01a2c6e5-e7fb-75c9-acbc-7d31952db411","type":"version.deprecated","org_id":"default","created_at":"2026-12-30T12:21:25.626134Z","actor_name":"tester","reason":"The candidate ran in staging for a week","module_id":"network","semantic_version":"1.1.0-rc.1"}',NULL);
INSERT INTO feed VALUES(19,'default','version','network',NULL,NULL,1798633285626134,'{"id":"01a2c6e5-e7fc-7578-9d1b-12442781d3fc","type":"version.published","org_id":"default","created_at":"2026-12-30T12:21:25.626134Z","actor_name":"tester","module_id":"network","semantic_version":"1.1.0"}',NULL);
INSERT INTO feed VALUES(20,'default','version','network',NULL,NULL,1798633285643579,'{"id":"01a2c6e5-e80c-71d0-85a5-fd78d89d047f","type":"version.deprecated","org_id":"default","created_at":"2026-12-30T12:21:25.643579Z","actor_name":"tester","reason":"Approved for all environments","module_id":"network","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(21,'default','version','network',NULL,NULL,1798633285643579,'{"id":"01a2c6e5-e80c-71d0-85a5-fd7a5d12bb31","type":"version.promoted","org_id":"default","created_at":"2026-12-30T12:21:25.643579Z","actor_name":"tester","reason":"Approved for all environments","module_id":"network","semantic_version":"1.1.0"}',NULL);
INSERT INTO feed VALUES(22,'default','module','bucket',NULL,NULL,1798633286014716,'{"id":"01a2c6e5-e97f-74e2-96fd-882a3d8058a0","type":"module.created","org_id":"default","created_at":"2026-12-30T12:21:26.014716Z","actor_name":"tester","module_id":"bucket"}',NULL);
INSERT INTO feed VALUES(23,'default','module','retired',NULL,NULL,1798633286036665,'{"id":"01a2c6e5-e995-71b3-925a-2162eed2dcbf","type":"module.created","org_id":"default","created_at":"2026-12-30T12:21:26.036665Z","actor_name":"tester","module_id":"retired"}',NULL);
INSERT INTO feed VALUES(24,'default','version','bucket',NULL,NULL,1798633286058978,'{"id":"01a2c6e5-e9ac-748a-8e79-9e816da16789","type":"version.published","org_id":"default","created_at":"2026-12-30T12:21:26.058978Z","actor_name":"tester","module_id":"bucket","semantic_version":"1.0.0+build"}',NULL);
INSERT INTO feed VALUES(25,'default','version','bucket',NULL,NULL,1798633286082729,'{"id":"01a2c6e5-e9c4-7367-a326-9e192ed536d4","type":"version.promoted","org_id":"default","created_at":"2026-12-30T12:21:26.082729Z","actor_name":"tester","reason":"Ready","module_id":"bucket","semantic_version":"1.0.0+build"}',NULL);
INSERT INTO feed VALUES(26,'default','version','bucket',NULL,NULL,1798633286107274,'{"id":"01a2c6e5-e9dd-73a7-b5da-66dca630edb7","type":"version.published","org_id":"default","created_at":"2026-12-30T12:21:26.107274Z","actor_name":"tester","module_id":"bucket","semantic_version":"1.0.1"}',NULL);
INSERT INTO feed VALUES(27,'default','version','bucket',NULL,NULL,1798633286134583,'{"id":"01a2c6e5-e9f8-75ef-a354-2d0ed7150567","type":"version.deprecated","org_id":"default","created_at":"2026-12-30T12:21:26.134583Z","actor_name":"tester","reason":"Ready","module_id":"bucket","semantic_version":"1.0.0+build"}',NULL);
INSERT INTO feed VALUES(28,'default','version','bucket',NULL,NULL,1798633286134583,'{"id":"01a2c6e5-e9f8-75ef-a354-2d10951fcf3f","type":"version.promoted","org_id":"default","created_at":"2026-12-30T12:21:26.134583Z","actor_name":"tester","reason":"Ready","module_id":"bucket","semantic_version":"1.0.1"}',NULL);
INSERT INTO feed VALUES(29,'default','version','bucket',NULL,NULL,1798633286158206,'{"id":"01a2c6e5-ea0f-7301-b672-469241d90faf","type":"version.defective","org_id":"default","created_at":"2026-12-30T12:21:26.158206Z","actor_name":"tester","reason":"Leaks","module_id":"bucket","semantic_version":"1.0.0+build","affected_environments":[],"unknown_environments":1}','defective');
INSERT INTO feed VALUES(30,'default','module','retired',NULL,NULL,1798633286182200,'{"id":"01a2c6e5-ea27-7371-bb1a-4c94224a606f","type":"module.archived","org_id":"default","created_at":"2026-12-30T12:21:26.1822Z","actor_name":"tester","reason":"Unused","module_id":"retired"}',NULL);
INSERT INTO feed VALUES(31,'default','deployment',NULL,'01a2c6e5-e5e6-7702-a2b4-1f8c005151be','01a2c6e5-ea68-760c-b1a8-23bdc1b63fa9',1798633286268924,'{"id":"01a2c6e5-ea7e-75fa-9f55-d8a04878a8a3","type":"deployment.failed","org_id":"default","created_at":"2026-12-30T12:21:26.268924Z","actor_name":"tester","environment":"shop/asia"}',NULL);
INSERT INTO feed VALUES(32,'default','token',NULL,NULL,NULL,1798633286291736,'{"id":"01a2c6e5-ea93-75e4-a606-c0a34c1b1b92","type":"token.created","org_id":"default","created_at":"2026-12-30T12:21:26.291736Z","actor_name":"tester","token_name":"scoped"}',NULL);
INSERT INTO feed VALUES(33,'default','token',NULL,NULL,NULL,1798633286315482,'{"id":"01a2c6e5-eaab-71ad-8bc9-97207874ab11","type":"token.rotated","org_id":"default","created_at":"2026-12-30T12:21:26.315482Z","actor_name":"tester","until":"2027-03-30T12:21:26.315463Z","token_name":"scoped"}',NULL);
INSERT INTO feed VALUES(34,'default','support','bucket',NULL,NULL,1798633286336990,'{"id":"01a2c6e5-eac2-7242-8dd6-cff62935a857","type":"support.started","org_id":"default","created_at":"2026-12-30T12:21:26.33699Z","actor_name":"tester","reason":"Audit","module_id":"bucket","line":"1.0"}',NULL);
INSERT INTO feed VALUES(35,'default','token',NULL,NULL,NULL,1798633286359223,'{"id":"01a2c6e5-ead7-714e-8739-00416c1f0e79","type":"token.created","org_id":"default","created_at":"2026-12-30T12:21:26.359223Z","actor_name":"tester","token_name":"owner"}',NULL);
INSERT INTO feed VALUES(36,'default','trust',NULL,NULL,NULL,1798633286381946,'{"id":"01a2c6e5-eaed-7684-bd97-7aaa14ad95cc","type":"trust.created","org_id":"default","created_at":"2026-12-30T12:21:26.381946Z","actor_name":"tester","trust_name":"jobs"}',NULL);
INSERT INTO feed VALUES(37,'default','module','files',NULL,NULL,1798633286446098,'{"id":"01a2c6e5-eb2e-7496-806d-747833389bb2","type":"module.created","org_id":"default","created_at":"2026-12-30T12:21:26.446098Z","actor_name":"tester","module_id":"files"}',NULL);
INSERT INTO feed VALUES(38,'default','version','files',NULL,NULL,1798633286448264,'{"id":"01a2c6e5-eb32-7727-a338-760f2beae44a","type":"version.published","org_id":"default","created_at":"2026-12-30T12:21:26.448264Z","actor_name":"tester","module_id":"files","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(39,'default','version','files',NULL,NULL,1798633286448264,'{"id":"01a2c6e5-eb32-7727-a338-7611c9f720f9","type":"version.promoted","org_id":"default","created_at":"2026-12-30T12:21:26.448264Z","actor_name":"tester","reason":"Next","module_id":"files","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(40,'default','version','files',NULL,NULL,1798633286509354,'{"id":"01a2c6e5-eb6f-7221-9a7c-8bbd5784034f","type":"version.published","org_id":"default","created_at":"2026-12-30T12:21:26.509354Z","actor_name":"tester","module_id":"files","semantic_version":"1.1.0"}',NULL);
INSERT INTO feed VALUES(41,'default','version','files',NULL,NULL,1798633286509354,'{"id":"01a2c6e5-eb6f-7221-9a7c-8bbf6141bf16","type":"version.deprecated","org_id":"default","created_at":"2026-12-30T12:21:26.509354Z","actor_name":"tester","reason":"Next","module_id":"files","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(42,'default','version','files',NULL,NULL,1798633286509354,'{"id":"01a2c6e5-eb6f-7221-9a7c-8bc1339c9619","type":"version.promoted","org_id":"default","created_at":"2026-12-30T12:21:26.509354Z","actor_name":"tester","reason":"Next","module_id":"files","semantic_version":"1.1.0"}',NULL);
INSERT INTO feed VALUES(43,'default','version','files',NULL,NULL,1798633286542464,'{"id":"01a2c6e5-eb8f-70eb-92f1-534fea20ae61","type":"version.deprecated","org_id":"default","created_at":"2026-12-30T12:21:26.542464Z","actor_name":"tester","reason":"Slow","module_id":"files","semantic_version":"1.1.0"}',NULL);
INSERT INTO feed VALUES(44,'default','version','files',NULL,NULL,1798633286542464,'{"id":"01a2c6e5-eb8f-70eb-92f1-5351c0ad4e4e","type":"version.restored","org_id":"default","created_at":"2026-12-30T12:21:26.542464Z","actor_name":"tester","reason":"Slow","module_id":"files","semantic_version":"1.0.0","rolled_back_from":"1.1.0"}','rollback');
INSERT INTO feed VALUES(45,'default','deployment',NULL,'01a2c6e5-ec3b-70a5-bcfe-d2e3b3fec7dc','01a2c6e5-ec3d-70e6-9764-7bea541c6786',1798633286789026,'{"id":"01a2c6e5-ec89-7178-a9e3-6b1e738e4258","type":"deployment.succeeded","org_id":"default","created_at":"2026-12-30T12:21:26.789026Z","actor_name":"tester","environment":"live/prod","modules":["files@1.0.0"]}',NULL);
INSERT INTO feed VALUES(46,'default','deployment',NULL,'01a2c6e5-ee36-7205-ac51-615fe968cae4','01a2c6e5-ee38-7478-a230-2b75b9f536ce',1798633287225430,'{"id":"01a2c6e5-ee3a-77c3-9a10-395fb38811ba","type":"deployment.succeeded","org_id":"default","created_at":"2026-12-30T12:21:27.22543Z","actor_name":"tester","environment":"hosted/prod"}',NULL);
INSERT INTO feed VALUES(47,'default','token',NULL,NULL,NULL,1798633287612021,'{"id":"01a2c6e5-efbc-73e7-ad9a-dd3f2dd11dc2","type":"token.created","org_id":"default","created_at":"2026-12-30T12:21:27.612021Z","actor_name":"tester","token_name":"reader"}',NULL);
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
INSERT INTO webhooks VALUES('default','never','http://127.0.0.1:9/hook','whsec_Y2ZmZDY2MmZiMGE1N2JlMzYyMDc3YTRkNWE5ZjVjYzA0ZDNiNGQ2YzRiMDk4YzA3OWQwNWIzOTQ2OWExOWI4Zg==','json','["token.deleted"]','2026-12-30T12:21:26.843504Z',45,NULL,0,NULL,NULL,0,NULL,NULL);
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
INSERT INTO evidence VALUES('default','458551099b8ea6bad9848183398b1bb1c849d5af498486924f1b07a462ca22e1','{"source":{"package":"example.com/files","is_registry":false,"directory":"","reference":"v1.0.0","commit":"188ded81f4a1f03ba745f1557731ba659607af38"},"files":{"main.tf":"431a5eee264a11c2d674a0f264cad962"},"digest":"sha256:bb70ed17608701e927513ae87de30ab008eef64da788d359de86f0a3770d4e11","is_local":false,"is_reused":false,"foreign_files":[]}');
CREATE TABLE version_keys (
    org              TEXT NOT NULL,
    content_key      TEXT NOT NULL,
    version_uuid     TEXT NOT NULL REFERENCES versions (uuid),
    directory        TEXT NOT NULL,
    PRIMARY KEY (org, content_key, version_uuid, directory)
);
INSERT INTO version_keys VALUES('default','commit 4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10','01a2c6e5-e60e-7554-afdd-c5a3cf13f663','');
INSERT INTO version_keys VALUES('default','commit 4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10','01a2c6e5-e7d5-7699-a551-94d41417094a','');
INSERT INTO version_keys VALUES('default','commit 4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10','01a2c6e5-e7fb-75c9-acbc-7d32f11fad0e','');
INSERT INTO version_keys VALUES('default','digest sha256:bb70ed17608701e927513ae87de30ab008eef64da788d359de86f0a3770d4e11','01a2c6e5-eb30-7464-9cc3-fa70e40185f2','');
INSERT INTO version_keys VALUES('default','file 431a5eee264a11c2d674a0f264cad962','01a2c6e5-eb30-7464-9cc3-fa70e40185f2','');
INSERT INTO version_keys VALUES('default','digest sha256:a4e24d34c08f34227f8fd0f4814e6d852c7029d532fad1f81188d32958f8b55e','01a2c6e5-eb6e-704c-a80c-a2bfb7f72d0c','');
INSERT INTO version_keys VALUES('default','file 88c625faa44a6187b789fdde9acaf7c4','01a2c6e5-eb6e-704c-a80c-a2bfb7f72d0c','');
CREATE TABLE holdings (
    environment_uuid TEXT NOT NULL PRIMARY KEY REFERENCES environments (uuid),
    record           TEXT NOT NULL
);
INSERT INTO holdings VALUES('01a2c6e5-e5fb-7522-a031-03a1438a658a','{"states":[{"calls":[{"key":"*","module_uuid":"01a2c6e5-e5fe-711f-8de5-014e5c84e5a4","version_uuid":"01a2c6e5-e60e-7554-afdd-c5a3cf13f663"}],"open_applies":[]}],"succeeded_at":"2026-12-30T12:21:25.177414Z"}');
INSERT INTO holdings VALUES('01a2c6e5-ea68-760c-b1a8-23bdc1b63fa9','{"states":[{"calls":[],"open_applies":[{"id":"01a2c6e5-ea7d-7563-88ba-986aad9f2684","calls":[{"key":"*"}]}]}]}');
INSERT INTO holdings VALUES('01a2c6e5-ec3d-70e6-9764-7bea541c6786','{"states":[{"origin":{"repository":"","root":"live/prod","workspace":"default","state":{"lineage":"d689bc74-e113-dba2-8016-8ffabfbf90b6","is_empty":false}},"calls":[{"key":"it","source":"example.com/files at v1.0.0","evidence_id":"458551099b8ea6bad9848183398b1bb1c849d5af498486924f1b07a462ca22e1"}],"open_applies":[]}],"succeeded_at":"2026-12-30T12:21:26.789026Z"}');
INSERT INTO holdings VALUES('01a2c6e5-ee38-7478-a230-2b75b9f536ce','{"states":[{"origin":{"repository":"","root":".","workspace":"default","state":{"lineage":"074e04ae-7e7c-6782-fd59-8fdcbe7a8718","is_empty":false}},"calls":[],"open_applies":[]}],"succeeded_at":"2026-12-30T12:21:27.22543Z"}');
CREATE TABLE held_versions (
    environment_uuid TEXT NOT NULL REFERENCES environments (uuid),
    module_uuid      TEXT NOT NULL,
    version_uuid     TEXT NOT NULL REFERENCES versions (uuid),
    -- 0 if only an apply that has not succeeded has it.
    is_applied       BIGINT NOT NULL,
    PRIMARY KEY (environment_uuid, module_uuid, version_uuid)
);
INSERT INTO held_versions VALUES('01a2c6e5-e5fb-7522-a031-03a1438a658a','01a2c6e5-e5fe-711f-8de5-014e5c84e5a4','01a2c6e5-e60e-7554-afdd-c5a3cf13f663',1);
INSERT INTO held_versions VALUES('01a2c6e5-ec3d-70e6-9764-7bea541c6786','01a2c6e5-eb2e-7496-806d-74778677b697','01a2c6e5-eb30-7464-9cc3-fa70e40185f2',1);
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
INSERT INTO held_keys VALUES('01a2c6e5-ec3d-70e6-9764-7bea541c6786','commit 188ded81f4a1f03ba745f1557731ba659607af38');
INSERT INTO held_keys VALUES('01a2c6e5-ec3d-70e6-9764-7bea541c6786','first commit 188ded81f4a1f03ba745f1557731ba659607af38');
INSERT INTO held_keys VALUES('01a2c6e5-ec3d-70e6-9764-7bea541c6786','first digest sha256:bb70ed17608701e927513ae87de30ab008eef64da788d359de86f0a3770d4e11');
INSERT INTO held_keys VALUES('01a2c6e5-ec3d-70e6-9764-7bea541c6786','first file 431a5eee264a11c2d674a0f264cad962');
INSERT INTO held_keys VALUES('01a2c6e5-ec3d-70e6-9764-7bea541c6786','first place d66a1e566f9a76128a3e53349f71d7727e4e1c6367ad62018512d5fd88490243');
CREATE TABLE scans (
    org              TEXT NOT NULL,
    repository       TEXT NOT NULL,
    roots            BIGINT NOT NULL,
    scanned_at       TEXT NOT NULL,
    PRIMARY KEY (org, repository)
);
INSERT INTO scans VALUES('default','roots',1,'2026-12-30T12:21:26.823581Z');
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
INSERT INTO trusts VALUES('default','jobs','f860f5b7-8a95-4881-ad17-f84b4414a33c','https://ci.example.com','{"name":"jobs","org_id":"default","uuid":"f860f5b7-8a95-4881-ad17-f84b4414a33c","issuer":"https://ci.example.com","audience":"us","claims":{"id":"1"},"permissions":["deployment_write"],"project":"shop","environment":"{environment}","modules":[],"registry_gate":"protect","created_at":"2026-12-30T12:21:26.3802641Z"}');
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
