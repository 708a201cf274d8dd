PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE octl_store (uuid TEXT NOT NULL, schema_version BIGINT NOT NULL);
INSERT INTO octl_store VALUES('a24a8a17-5629-4b45-8e16-46cab8782862',14);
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
INSERT INTO resource_types VALUES('default','network','{"id":"network","description":"A private network","output_schema":{},"module_contract":{"properties":{"module_params":{"required":["cidr"]}},"type":"object"},"is_developer_accessible":true}','active',1,'2026-12-31T00:53:01.182738Z','{}');
INSERT INTO resource_types VALUES('default','terraform-module','{"id":"terraform-module","output_schema":{},"is_developer_accessible":true}','active',1,'2026-12-31T00:53:01.538176Z','{}');
INSERT INTO resource_types VALUES('default','any','{"id":"any","output_schema":{},"is_developer_accessible":true}','active',1,'2026-12-31T00:53:01.906321Z','{}');
CREATE TABLE module_providers (
    org              TEXT NOT NULL,
    name             TEXT NOT NULL,
    settings         TEXT NOT NULL,
    created_at       TEXT NOT NULL,
    PRIMARY KEY (org, name)
);
INSERT INTO module_providers VALUES('default','aws.europe','{"source":"hashicorp/aws","version_constraint":"~> 6.0","configuration":{"region":"eu-west-1"}}','2026-12-31T00:53:01.530654Z');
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
INSERT INTO modules VALUES('01a2c996-0289-71ba-8be1-82158809c327','default','network','network','{"display_name":"Network","description":"","tags":{"team":"platform"}}','active',3,'01a2c996-0408-708d-80b4-a2615efad2ce','01a2c996-0295-7197-b8c3-ace8f75ffee1','01a2c996-0408-708d-80b4-a2615efad2ce',2,'2026-12-31T00:53:01.19241Z','{}','01a2c996-0295-7197-b8c3-ace8f75ffee1','[]');
INSERT INTO modules VALUES('01a2c996-03e2-7034-b6ce-36242bd06e07','default','vpc','terraform-module','{"display_name":"vpc","description":"","tags":{}}','active',3,'01a2c996-03e7-7193-9164-70ad51a72459','01a2c996-03e6-7741-945a-9aade220fb1f','01a2c996-03e7-7193-9164-70ad51a72459',2,'2026-12-31T00:53:01.538176Z','{}','01a2c996-03e6-7741-945a-9aade220fb1f','[]');
INSERT INTO modules VALUES('01a2c996-0568-7135-aedd-d08c5c1c65ba','default','bucket','any','{"display_name":"bucket","description":"","tags":{"für":"alle"}}','active',3,'01a2c996-05cd-7432-923b-78ae44585e28','01a2c996-0597-77ec-bee2-4ff6252e09fe','01a2c996-05cd-7432-923b-78ae44585e28',2,'2026-12-31T00:53:01.927775Z','{}','01a2c996-0597-77ec-bee2-4ff6252e09fe','[]');
INSERT INTO modules VALUES('01a2c996-057e-738f-8218-c0d550a7ddd7','default','retired','any','{"display_name":"retired","description":"","tags":{"für":"alle"}}','archived',2,NULL,NULL,NULL,0,'2026-12-31T00:53:01.950288Z','{"archived_at":"2026-12-31T00:53:02.119553Z","archived_by":"617bacd3-03e7-58ba-9447-05b47802e801","archive_reason":"Unused"}',NULL,'[]');
INSERT INTO modules VALUES('01a2c996-0774-720c-b27a-8e8e3e6b62e3','default','files','terraform-module','{"display_name":"files","description":"","tags":{}}','active',4,'01a2c996-0776-73f5-9e11-7b8c307a8d15','01a2c996-07b4-7307-a840-d01ea35af2e7','01a2c996-0776-73f5-9e11-7b8c307a8d15',2,'2026-12-31T00:53:02.451878Z','{}','01a2c996-07b4-7307-a840-d01ea35af2e7','[{"semantic_version":"1.1.0","at":"2026-12-31T00:53:02.547595Z"}]');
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
INSERT INTO catalogue_events VALUES(1,'default','module 01a2c996-057e-738f-8218-c0d550a7ddd7','module.archived','617bacd3-03e7-58ba-9447-05b47802e801','tester','Unused','2026-12-31T00:53:02.119553Z');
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
INSERT INTO versions VALUES(1,'01a2c996-0295-7197-b8c3-ace8f75ffee1','01a2c996-0289-71ba-8be1-82158809c327','1.0.0','v1','deprecated',3,'','4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-31T00:53:01.205403Z','superseded',NULL,NULL,'001100100010~ ',NULL);
INSERT INTO versions VALUES(2,'01a2c996-03e3-74ba-96be-0198b1cb225a','01a2c996-03e2-7034-b6ce-36242bd06e07','1.0.1','managed','defective',2,'','6.0.1','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-31T00:53:01.538176Z',NULL,NULL,NULL,'001100100011~ ',NULL);
INSERT INTO versions VALUES(3,'01a2c996-03e6-7741-945a-9aade220fb1f','01a2c996-03e2-7034-b6ce-36242bd06e07','1.0.0','v1','deprecated',3,'','6.0.0','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-31T00:53:01.538176Z','superseded',NULL,NULL,'001100100010~ ',NULL);
INSERT INTO versions VALUES(4,'01a2c996-03e7-7193-9164-70ad51a72459','01a2c996-03e2-7034-b6ce-36242bd06e07','1.1.0','managed','default',2,'','6.1.0','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-31T00:53:01.538176Z',NULL,NULL,NULL,'001100110010~ ',NULL);
INSERT INTO versions VALUES(5,'01a2c996-03e8-778e-8fe8-2ed77149494e','01a2c996-03e2-7034-b6ce-36242bd06e07','1.2.0-rc.1','managed','proposed',1,'','','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-31T00:53:01.538176Z',NULL,NULL,NULL,'0011001200101rc!00011 ',NULL);
INSERT INTO versions VALUES(6,'01a2c996-03f3-72db-a502-63a6415a0438','01a2c996-0289-71ba-8be1-82158809c327','1.1.0-rc.1','managed','deprecated',2,'','4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-31T00:53:01.554356Z','never_promoted',NULL,NULL,'0011001100101rc!00011 ',NULL);
INSERT INTO versions VALUES(7,'01a2c996-0408-708d-80b4-a2615efad2ce','01a2c996-0289-71ba-8be1-82158809c327','1.1.0','managed','default',2,'','4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10','Turns on flow logs.','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-31T00:53:01.575281Z',NULL,NULL,NULL,'001100110010~ ',NULL);
INSERT INTO versions VALUES(8,'01a2c996-0597-77ec-bee2-4ff6252e09fe','01a2c996-0568-7135-aedd-d08c5c1c65ba','1.0.0+build','v1','defective',4,'','','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-31T00:53:01.974687Z',NULL,NULL,NULL,'001100100010~ build',NULL);
INSERT INTO versions VALUES(9,'01a2c996-05cd-7432-923b-78ae44585e28','01a2c996-0568-7135-aedd-d08c5c1c65ba','1.0.1','managed','default',2,'','','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-31T00:53:02.028231Z',NULL,NULL,NULL,'001100100011~ ',NULL);
INSERT INTO versions VALUES(10,'01a2c996-0776-73f5-9e11-7b8c307a8d15','01a2c996-0774-720c-b27a-8e8e3e6b62e3','1.0.0','v1','default',4,'sha256:bb70ed17608701e927513ae87de30ab008eef64da788d359de86f0a3770d4e11','8ffb70209efa6fff675eaee454bf05702f013086','- 1.0.0','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-31T00:53:02.454137Z',NULL,'{"name":"v1.0.0","committed_at":"2026-12-31T00:53:02Z"}','290b0b07cf490c46fe34687ad27b6fdeb079c1bc9536f03499e97a4a85c5157d','001100100010~ ',NULL);
INSERT INTO versions VALUES(11,'01a2c996-07b4-7307-a840-d01ea35af2e7','01a2c996-0774-720c-b27a-8e8e3e6b62e3','1.1.0','managed','deprecated',3,'sha256:a4e24d34c08f34227f8fd0f4814e6d852c7029d532fad1f81188d32958f8b55e','5a2c2e858c0ba868098734ec4d20b37b42885788','- 1.1.0','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-31T00:53:02.515823Z','rolled_back','{"name":"v1.1.0","committed_at":"2026-12-31T00:53:02Z"}','9d34c02e7533ac00caa60cc3856d3994909aac47aa4674798f4cf1f8b00090c7','001100110010~ ',NULL);
CREATE TABLE version_contents (
    version_uuid     TEXT NOT NULL PRIMARY KEY REFERENCES versions (uuid),
    content          TEXT NOT NULL
);
INSERT INTO version_contents VALUES('01a2c996-0295-7197-b8c3-ace8f75ffee1','{"module_source":"git::https://example.com/modules.git//network?ref=4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","module_inputs":{},"module_params":{"cidr":{"type":"string"}},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2c996-03e3-74ba-96be-0198b1cb225a','{"module_source":"terraform-aws-modules/vpc/aws","module_inputs":{},"module_params":{},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2c996-03e6-7741-945a-9aade220fb1f','{"module_source":"terraform-aws-modules/vpc/aws","module_inputs":{},"module_params":{},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2c996-03e7-7193-9164-70ad51a72459','{"module_source":"terraform-aws-modules/vpc/aws","module_inputs":{},"module_params":{},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2c996-03e8-778e-8fe8-2ed77149494e','{"module_source":"inline","module_source_code":"output \"id\" { value = \"vpc\" }","module_inputs":{},"module_params":{},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2c996-03f3-72db-a502-63a6415a0438','{"module_source":"git::https://example.com/modules.git//network?ref=4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","module_inputs":{"flow_logs":true},"module_params":{"cidr":{"type":"string"}},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2c996-0408-708d-80b4-a2615efad2ce','{"module_source":"git::https://example.com/modules.git//network?ref=4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","module_inputs":{"flow_logs":true},"module_params":{"cidr":{"type":"string"}},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2c996-0597-77ec-bee2-4ff6252e09fe','{"module_source":"inline","module_source_code":"# é $${x} \\ ''\n","module_inputs":{"big":18446744073709551615,"half":0.5},"module_params":{},"provider_mapping":{},"dependencies":{"a":{"type":"any"}},"coprovisioned":[{"type":"any"}],"output_schema":{}}');
INSERT INTO version_contents VALUES('01a2c996-05cd-7432-923b-78ae44585e28','{"module_source":"inline","module_source_code":"# é $${x} \\ ''\n","module_inputs":{"big":18446744073709551615,"half":0.5},"module_params":{},"provider_mapping":{},"dependencies":{"a":{"type":"any"}},"coprovisioned":[{"type":"any"}],"output_schema":{}}');
INSERT INTO version_contents VALUES('01a2c996-0776-73f5-9e11-7b8c307a8d15','{"module_source":"git::https://example.com/files.git?ref=8ffb70209efa6fff675eaee454bf05702f013086","module_inputs":{},"module_params":{},"provider_mapping":{},"dependencies":{},"coprovisioned":[],"output_schema":{"properties":{},"type":"object"}}');
INSERT INTO version_contents VALUES('01a2c996-07b4-7307-a840-d01ea35af2e7','{"module_source":"git::https://example.com/files.git?ref=5a2c2e858c0ba868098734ec4d20b37b42885788","module_inputs":{},"module_params":{},"provider_mapping":{},"dependencies":{},"coprovisioned":[],"output_schema":{"properties":{},"type":"object"}}');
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
INSERT INTO version_events VALUES(1,'01a2c996-0296-7290-b439-52488f431c6e','01a2c996-0289-71ba-8be1-82158809c327','01a2c996-0295-7197-b8c3-ace8f75ffee1',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-31T00:53:01.205403Z');
INSERT INTO version_events VALUES(2,'01a2c996-0297-752f-993d-081a567a8576','01a2c996-0289-71ba-8be1-82158809c327','01a2c996-0295-7197-b8c3-ace8f75ffee1','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','First release',NULL,'{"replaced_default_version_uuid":null}','2026-12-31T00:53:01.205403Z');
INSERT INTO version_events VALUES(3,'01a2c996-03e4-746f-8725-7d5b28f5b412','01a2c996-03e2-7034-b6ce-36242bd06e07','01a2c996-03e3-74ba-96be-0198b1cb225a',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,'01a2c996-03e3-74ba-96be-0197ea906699','{}','2026-12-31T00:53:01.538176Z');
INSERT INTO version_events VALUES(4,'01a2c996-03e5-706f-8d80-7bde50a1b9ee','01a2c996-03e2-7034-b6ce-36242bd06e07','01a2c996-03e3-74ba-96be-0198b1cb225a','proposed','defective',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Opens port 22','01a2c996-03e3-74ba-96be-0197ea906699','{"declared":true}','2026-12-31T00:53:01.538176Z');
INSERT INTO version_events VALUES(5,'01a2c996-03e6-7741-945a-9aae1f85ef2f','01a2c996-03e2-7034-b6ce-36242bd06e07','01a2c996-03e6-7741-945a-9aade220fb1f',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,'01a2c996-03e3-74ba-96be-0197ea906699','{}','2026-12-31T00:53:01.538176Z');
INSERT INTO version_events VALUES(6,'01a2c996-03e6-7741-945a-9ab0c62812c4','01a2c996-03e2-7034-b6ce-36242bd06e07','01a2c996-03e6-7741-945a-9aade220fb1f','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','CHG-1042','01a2c996-03e3-74ba-96be-0197ea906699','{"declared":true,"replaced_default_version_uuid":null}','2026-12-31T00:53:01.538176Z');
INSERT INTO version_events VALUES(7,'01a2c996-03e7-7193-9164-70aebb6d6848','01a2c996-03e2-7034-b6ce-36242bd06e07','01a2c996-03e7-7193-9164-70ad51a72459',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,'01a2c996-03e3-74ba-96be-0197ea906699','{}','2026-12-31T00:53:01.538176Z');
INSERT INTO version_events VALUES(8,'01a2c996-03e7-7193-9164-70b0ec2fc33a','01a2c996-03e2-7034-b6ce-36242bd06e07','01a2c996-03e6-7741-945a-9aade220fb1f','default','deprecated',3,'617bacd3-03e7-58ba-9447-05b47802e801','tester','CHG-1042','01a2c996-03e3-74ba-96be-0197ea906699','{"declared":true,"replaced_default_version_uuid":"01a2c996-03e6-7741-945a-9aade220fb1f"}','2026-12-31T00:53:01.538176Z');
INSERT INTO version_events VALUES(9,'01a2c996-03e7-7193-9164-70b27d59441d','01a2c996-03e2-7034-b6ce-36242bd06e07','01a2c996-03e7-7193-9164-70ad51a72459','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','CHG-1042','01a2c996-03e3-74ba-96be-0197ea906699','{"declared":true,"replaced_default_version_uuid":"01a2c996-03e6-7741-945a-9aade220fb1f"}','2026-12-31T00:53:01.538176Z');
INSERT INTO version_events VALUES(10,'01a2c996-03e8-778e-8fe8-2ed8467c9827','01a2c996-03e2-7034-b6ce-36242bd06e07','01a2c996-03e8-778e-8fe8-2ed77149494e',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,'01a2c996-03e3-74ba-96be-0197ea906699','{}','2026-12-31T00:53:01.538176Z');
INSERT INTO version_events VALUES(11,'01a2c996-03f4-77ea-9754-5696d6aead55','01a2c996-0289-71ba-8be1-82158809c327','01a2c996-03f3-72db-a502-63a6415a0438',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-31T00:53:01.554356Z');
INSERT INTO version_events VALUES(12,'01a2c996-0408-708d-80b4-a25fb5d16846','01a2c996-0289-71ba-8be1-82158809c327','01a2c996-03f3-72db-a502-63a6415a0438','proposed','deprecated',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','The candidate ran in staging for a week','01a2c996-0407-77a5-b893-877991115037','{}','2026-12-31T00:53:01.575281Z');
INSERT INTO version_events VALUES(13,'01a2c996-0409-7237-87de-773f8fb63dc1','01a2c996-0289-71ba-8be1-82158809c327','01a2c996-0408-708d-80b4-a2615efad2ce',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,'01a2c996-0407-77a5-b893-877991115037','{}','2026-12-31T00:53:01.575281Z');
INSERT INTO version_events VALUES(14,'01a2c996-0415-70e4-91ce-a29fd474898e','01a2c996-0289-71ba-8be1-82158809c327','01a2c996-0295-7197-b8c3-ace8f75ffee1','default','deprecated',3,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Approved for all environments','01a2c996-0415-70e4-91ce-a29ef8ea5302','{"replaced_default_version_uuid":"01a2c996-0295-7197-b8c3-ace8f75ffee1"}','2026-12-31T00:53:01.589277Z');
INSERT INTO version_events VALUES(15,'01a2c996-0415-70e4-91ce-a2a1ca57e91e','01a2c996-0289-71ba-8be1-82158809c327','01a2c996-0408-708d-80b4-a2615efad2ce','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Approved for all environments','01a2c996-0415-70e4-91ce-a29ef8ea5302','{"replaced_default_version_uuid":"01a2c996-0295-7197-b8c3-ace8f75ffee1"}','2026-12-31T00:53:01.589277Z');
INSERT INTO version_events VALUES(16,'01a2c996-0598-750c-8065-61452e31ed09','01a2c996-0568-7135-aedd-d08c5c1c65ba','01a2c996-0597-77ec-bee2-4ff6252e09fe',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-31T00:53:01.974687Z');
INSERT INTO version_events VALUES(17,'01a2c996-05b3-7632-8730-51ad8e6a6ec2','01a2c996-0568-7135-aedd-d08c5c1c65ba','01a2c996-0597-77ec-bee2-4ff6252e09fe','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Ready',NULL,'{"replaced_default_version_uuid":null}','2026-12-31T00:53:02.002085Z');
INSERT INTO version_events VALUES(18,'01a2c996-05ce-73b0-ac84-0bd7cf6a1cd6','01a2c996-0568-7135-aedd-d08c5c1c65ba','01a2c996-05cd-7432-923b-78ae44585e28',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-31T00:53:02.028231Z');
INSERT INTO version_events VALUES(19,'01a2c996-05ec-70bd-900c-3879382a32a4','01a2c996-0568-7135-aedd-d08c5c1c65ba','01a2c996-0597-77ec-bee2-4ff6252e09fe','default','deprecated',3,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Ready',NULL,'{"replaced_default_version_uuid":"01a2c996-0597-77ec-bee2-4ff6252e09fe"}','2026-12-31T00:53:02.058643Z');
INSERT INTO version_events VALUES(20,'01a2c996-05ed-746c-9573-a1df42751947','01a2c996-0568-7135-aedd-d08c5c1c65ba','01a2c996-05cd-7432-923b-78ae44585e28','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Ready',NULL,'{"replaced_default_version_uuid":"01a2c996-0597-77ec-bee2-4ff6252e09fe"}','2026-12-31T00:53:02.058643Z');
INSERT INTO version_events VALUES(21,'01a2c996-060b-71fd-a58f-9c0d5777eb6b','01a2c996-0568-7135-aedd-d08c5c1c65ba','01a2c996-0597-77ec-bee2-4ff6252e09fe','deprecated','defective',4,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Leaks',NULL,'{}','2026-12-31T00:53:02.088808Z');
INSERT INTO version_events VALUES(22,'01a2c996-0778-7236-ae3a-c6d72f95d4b1','01a2c996-0774-720c-b27a-8e8e3e6b62e3','01a2c996-0776-73f5-9e11-7b8c307a8d15',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-31T00:53:02.454137Z');
INSERT INTO version_events VALUES(23,'01a2c996-0778-7236-ae3a-c6d9523db67a','01a2c996-0774-720c-b27a-8e8e3e6b62e3','01a2c996-0776-73f5-9e11-7b8c307a8d15','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Next',NULL,'{"replaced_default_version_uuid":null}','2026-12-31T00:53:02.454137Z');
INSERT INTO version_events VALUES(24,'01a2c996-07b5-75f1-ab2d-b8373caf470e','01a2c996-0774-720c-b27a-8e8e3e6b62e3','01a2c996-07b4-7307-a840-d01ea35af2e7',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-31T00:53:02.515823Z');
INSERT INTO version_events VALUES(25,'01a2c996-07b6-7042-b3e8-5d5091eab26a','01a2c996-0774-720c-b27a-8e8e3e6b62e3','01a2c996-0776-73f5-9e11-7b8c307a8d15','default','deprecated',3,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Next',NULL,'{"replaced_default_version_uuid":"01a2c996-0776-73f5-9e11-7b8c307a8d15"}','2026-12-31T00:53:02.515823Z');
INSERT INTO version_events VALUES(26,'01a2c996-07b6-7042-b3e8-5d52848a17b2','01a2c996-0774-720c-b27a-8e8e3e6b62e3','01a2c996-07b4-7307-a840-d01ea35af2e7','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Next',NULL,'{"replaced_default_version_uuid":"01a2c996-0776-73f5-9e11-7b8c307a8d15"}','2026-12-31T00:53:02.515823Z');
INSERT INTO version_events VALUES(27,'01a2c996-07d4-719a-87f5-b4b559a44318','01a2c996-0774-720c-b27a-8e8e3e6b62e3','01a2c996-07b4-7307-a840-d01ea35af2e7','default','deprecated',3,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Slow','01a2c996-07d4-719a-87f5-b4b47c63e5ac','{"replaced_default_version_uuid":"01a2c996-07b4-7307-a840-d01ea35af2e7"}','2026-12-31T00:53:02.547595Z');
INSERT INTO version_events VALUES(28,'01a2c996-07d4-719a-87f5-b4b758d08233','01a2c996-0774-720c-b27a-8e8e3e6b62e3','01a2c996-0776-73f5-9e11-7b8c307a8d15','deprecated','default',4,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Slow','01a2c996-07d4-719a-87f5-b4b47c63e5ac','{"replaced_default_version_uuid":"01a2c996-07b4-7307-a840-d01ea35af2e7"}','2026-12-31T00:53:02.547595Z');
CREATE TABLE receipts (
    org              TEXT NOT NULL,
    scope            TEXT NOT NULL,
    idempotency_key  TEXT NOT NULL,
    fingerprint      TEXT NOT NULL,
    response         TEXT NOT NULL,
    created_at       TEXT NOT NULL,
    PRIMARY KEY (org, scope, idempotency_key)
);
INSERT INTO receipts VALUES('default','create module network','41d12dc5-49c2-4f7a-bde0-d9a5577a143e','e2b2847fc01594a708725efe0c8e0c0823e85261b4e088afc6b4d715b2b0d15c','{"org_id":"default","uuid":"01a2c996-0289-71ba-8be1-82158809c327","slug":"network","display_name":"Network","description":"","tags":{"team":"platform"},"resource_type":"network","status":"active","resource_version":1,"managed_default_generation":0,"created_at":"2026-12-31T00:53:01.19241Z"}','2026-12-31T00:53:01.19241Z');
INSERT INTO receipts VALUES('default','launch network','748f4cc24bce4907dd63c36a8c0f345eaf6e9dc5215d9bc9625db52c235aa985','748f4cc24bce4907dd63c36a8c0f345eaf6e9dc5215d9bc9625db52c235aa985','{"org_id":"default","module_uuid":"01a2c996-0289-71ba-8be1-82158809c327","module_slug":"network","uuid":"01a2c996-0295-7197-b8c3-ace8f75ffee1","semantic_version":"1.0.0","opaque_version_id":"1.0.0","migration_generation":"v1","lifecycle_status":"default","verification_status":"unverified","artifact_digest":"","source_revision":"4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-31T00:53:01.205403Z"}','2026-12-31T00:53:01.205403Z');
INSERT INTO receipts VALUES('default','deploy 01a2c996-0287-71d8-b0d4-1dc40457e650','3a8f7b2f-4eb9-4242-b956-198f63eaae9c','586b4e694bcb54e80331e2a7ae11683ab6e4b949b20774b2cd2c46b35513b939','{"id":"01a2c996-02be-70b1-b54f-f69919e3f233"}','2026-12-31T00:53:01.245768Z');
INSERT INTO receipts VALUES('default','releases vpc','5440f765-d00c-439b-8288-6430ac207212','1e07faf297c42c33fd99fc5d70882ac325881860313cc5a7771576b08c361304','{"correlation_id":"01a2c996-03e3-74ba-96be-0197ea906699","published":{"1.0.0":"01a2c996-03e6-7741-945a-9aade220fb1f","1.0.1":"01a2c996-03e3-74ba-96be-0198b1cb225a","1.1.0":"01a2c996-03e7-7193-9164-70ad51a72459","1.2.0-rc.1":"01a2c996-03e8-778e-8fe8-2ed77149494e"},"position":10}','2026-12-31T00:53:01.538176Z');
INSERT INTO receipts VALUES('default','pin 01a2c996-0287-71d8-b0d4-1dc40457e650 01a2c996-0289-71ba-8be1-82158809c327','1d1304a7-cd5d-4383-b539-88f38c046895','c3a234789be8ab46e946db2ebcd3ce2a8f280ecc872b8b2334175e6b76e5352e','{"id":"01a2c996-03ec-7090-8288-628b34e816bd","org_id":"default","project_uuid":"01a2c996-027d-726e-807e-a4418459bdfc","project_id":"shop","environment_uuid":"01a2c996-0287-71d8-b0d4-1dc40457e650","environment_id":"europe","module_uuid":"01a2c996-0289-71ba-8be1-82158809c327","version_uuid":"01a2c996-0295-7197-b8c3-ace8f75ffee1","status":"active","resource_version":1,"activation_event_id":"01a2c996-03ec-7090-8288-628c63bff3e1","created_by":"617bacd3-03e7-58ba-9447-05b47802e801","created_at":"2026-12-31T00:53:01.54714Z","updated_at":"2026-12-31T00:53:01.54714Z"}','2026-12-31T00:53:01.54714Z');
INSERT INTO receipts VALUES('default','support network','14a1d3e2-5c2a-4313-a04a-d88b208324c7','d3c0b2659d0b1181230cbd1fa11b3ba1828f6ba1a0b41685089a4ab135673991','{"module_id":"network","line":"1.0","until":"2099-03-31","head":"1.0.0","reason":"Payments moves after its audit","actor_name":"tester","updated_at":"2026-12-31T00:53:01.551389Z"}','2026-12-31T00:53:01.551389Z');
INSERT INTO receipts VALUES('default','supersede network','9d4797f30a9f211d1add37b1bae4fa76cd396dff85c4fc41879f2a8d77b28c3c','6b67b8327b0eac84a962e70b3f3989db1b604aa70237ebc46050bf4c036eda53','{"org_id":"default","module_uuid":"01a2c996-0289-71ba-8be1-82158809c327","module_slug":"network","uuid":"01a2c996-03f3-72db-a502-63a6415a0438","semantic_version":"1.1.0-rc.1","opaque_version_id":"1.1.0-rc.1","migration_generation":"managed","lifecycle_status":"proposed","verification_status":"unverified","artifact_digest":"","source_revision":"4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","resource_version":1,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-31T00:53:01.554356Z"}','2026-12-31T00:53:01.554356Z');
INSERT INTO receipts VALUES('default','note 01a2c996-03ec-7090-8288-628b34e816bd 617bacd3-03e7-58ba-9447-05b47802e801','74f27ba3614103e8cbe092f276d3acc3c123d6074192c39d172e08f6b2e29e98','e3a7ef9ca7b45d3c8286c589017b37a7ca8361606da069828178356cf4be37ad','{"sequence":2,"id":"01a2c996-03fe-728b-af7a-2890096b4ebe","pin_id":"01a2c996-03ec-7090-8288-628b34e816bd","revision":2,"event_type":"note_added","from_status":"active","to_status":"active","activation_event_id":"01a2c996-03ec-7090-8288-628c63bff3e1","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","actor_type":"user","note":"The freeze now lasts until February","created_at":"2026-12-31T00:53:01.56661Z"}','2026-12-31T00:53:01.56661Z');
INSERT INTO receipts VALUES('default','bulk pin 01a2c996-0289-71ba-8be1-82158809c327','114282768d44ca5ae018b7ffec9b7ab0c22326bea83aa5b3d2bd89c61def8441','653e6e206a8c1ef22c0cd1f54335c248e2492893a5151122f19bfadc882d77c7','{"operation_id":"01a2c996-0402-77b6-aacd-d577d24f98d2","action":"pin","pins":[{"id":"01a2c996-03ec-7090-8288-628b34e816bd","org_id":"default","project_uuid":"01a2c996-027d-726e-807e-a4418459bdfc","project_id":"shop","environment_uuid":"01a2c996-0287-71d8-b0d4-1dc40457e650","environment_id":"europe","module_uuid":"01a2c996-0289-71ba-8be1-82158809c327","version_uuid":"01a2c996-0295-7197-b8c3-ace8f75ffee1","status":"active","resource_version":1,"activation_event_id":"01a2c996-03ec-7090-8288-628c63bff3e1","created_by":"617bacd3-03e7-58ba-9447-05b47802e801","created_at":"2026-12-31T00:53:01.54714Z","updated_at":"2026-12-31T00:53:01.54714Z"}]}','2026-12-31T00:53:01.569613Z');
INSERT INTO receipts VALUES('default','graduate network 01a2c996-03f3-72db-a502-63a6415a0438','3de41fc06d1f5fd063047a7bd8d3d04ffb6247581b2458740f0a67d3ee6bd946','3de41fc06d1f5fd063047a7bd8d3d04ffb6247581b2458740f0a67d3ee6bd946','{"prerelease":{"org_id":"default","module_uuid":"01a2c996-0289-71ba-8be1-82158809c327","module_slug":"network","uuid":"01a2c996-03f3-72db-a502-63a6415a0438","semantic_version":"1.1.0-rc.1","opaque_version_id":"1.1.0-rc.1","migration_generation":"managed","lifecycle_status":"deprecated","verification_status":"unverified","artifact_digest":"","source_revision":"4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-31T00:53:01.554356Z","deprecation_cause":"never_promoted"},"stable":{"org_id":"default","module_uuid":"01a2c996-0289-71ba-8be1-82158809c327","module_slug":"network","uuid":"01a2c996-0408-708d-80b4-a2615efad2ce","semantic_version":"1.1.0","opaque_version_id":"1.1.0","migration_generation":"managed","lifecycle_status":"proposed","verification_status":"unverified","artifact_digest":"","source_revision":"4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","release_notes":"Turns on flow logs.","resource_version":1,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-31T00:53:01.575281Z"},"correlation_id":"01a2c996-0407-77a5-b893-877991115037"}','2026-12-31T00:53:01.575281Z');
INSERT INTO receipts VALUES('default','transaction','3b8a7533fb256a333a636afb9eec0c668c0184f9ff3eef19bc6610b9d512ddba','3b8a7533fb256a333a636afb9eec0c668c0184f9ff3eef19bc6610b9d512ddba','{"correlation_id":"01a2c996-0415-70e4-91ce-a29ef8ea5302","versions":[{"org_id":"default","module_uuid":"01a2c996-0289-71ba-8be1-82158809c327","module_slug":"network","uuid":"01a2c996-0408-708d-80b4-a2615efad2ce","semantic_version":"1.1.0","opaque_version_id":"1.1.0","migration_generation":"managed","lifecycle_status":"default","verification_status":"unverified","artifact_digest":"","source_revision":"4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","release_notes":"Turns on flow logs.","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-31T00:53:01.575281Z"}]}','2026-12-31T00:53:01.589277Z');
INSERT INTO receipts VALUES('default','create module bucket','8a662636-d902-4f10-8ec0-925fb6e5891c','cc300ae1673b1cbd97912bd2b27099a1c1603bb8bfc8321f4f62142aa5ea3e37','{"org_id":"default","uuid":"01a2c996-0568-7135-aedd-d08c5c1c65ba","slug":"bucket","display_name":"bucket","description":"","tags":{"für":"alle"},"resource_type":"any","status":"active","resource_version":1,"managed_default_generation":0,"created_at":"2026-12-31T00:53:01.927775Z"}','2026-12-31T00:53:01.927775Z');
INSERT INTO receipts VALUES('default','create module retired','6c0b65bb-79c7-4349-920c-7454aab82ebe','eeedb19f3338c780176849668ceeded509315c9b29e5c72cb9d23e2d4f6acec1','{"org_id":"default","uuid":"01a2c996-057e-738f-8218-c0d550a7ddd7","slug":"retired","display_name":"retired","description":"","tags":{"für":"alle"},"resource_type":"any","status":"active","resource_version":1,"managed_default_generation":0,"created_at":"2026-12-31T00:53:01.950288Z"}','2026-12-31T00:53:01.950288Z');
INSERT INTO receipts VALUES('default','publish bucket','37290e56-cf07-4d8f-b6cd-059ffcba2fc8','f165c05d33274e56e0a26596b5c5d5f7b864803e7ec8c3234df0f4db80ef202a','{"org_id":"default","module_uuid":"01a2c996-0568-7135-aedd-d08c5c1c65ba","module_slug":"bucket","uuid":"01a2c996-0597-77ec-bee2-4ff6252e09fe","semantic_version":"1.0.0+build","opaque_version_id":"1.0.0+build","migration_generation":"managed","lifecycle_status":"proposed","verification_status":"unverified","artifact_digest":"","source_revision":"","resource_version":1,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-31T00:53:01.974687Z"}','2026-12-31T00:53:01.974687Z');
INSERT INTO receipts VALUES('default','promote bucket 1.0.0+build','38f31caf-79e0-46e7-ac96-1dd29419997f','77f01262b9de2a10907bd98ead54d4b6b33da5fe1d5a03e4d0f39eae2dad3f92','{"org_id":"default","module_uuid":"01a2c996-0568-7135-aedd-d08c5c1c65ba","module_slug":"bucket","uuid":"01a2c996-0597-77ec-bee2-4ff6252e09fe","semantic_version":"1.0.0+build","opaque_version_id":"1.0.0+build","migration_generation":"v1","lifecycle_status":"default","verification_status":"unverified","artifact_digest":"","source_revision":"","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-31T00:53:01.974687Z"}','2026-12-31T00:53:02.002085Z');
INSERT INTO receipts VALUES('default','publish bucket','f819ba8e-5295-48ae-86e5-a4e8eeaae9c8','9cf6ba84cf686f308b8361259a2ef19ea17aeb568bcd16bc146cf0795bb94332','{"org_id":"default","module_uuid":"01a2c996-0568-7135-aedd-d08c5c1c65ba","module_slug":"bucket","uuid":"01a2c996-05cd-7432-923b-78ae44585e28","semantic_version":"1.0.1","opaque_version_id":"1.0.1","migration_generation":"managed","lifecycle_status":"proposed","verification_status":"unverified","artifact_digest":"","source_revision":"","resource_version":1,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-31T00:53:02.028231Z"}','2026-12-31T00:53:02.028231Z');
INSERT INTO receipts VALUES('default','promote bucket 1.0.1','d9c32b58-0602-4454-b37d-02840285813a','77f01262b9de2a10907bd98ead54d4b6b33da5fe1d5a03e4d0f39eae2dad3f92','{"org_id":"default","module_uuid":"01a2c996-0568-7135-aedd-d08c5c1c65ba","module_slug":"bucket","uuid":"01a2c996-05cd-7432-923b-78ae44585e28","semantic_version":"1.0.1","opaque_version_id":"1.0.1","migration_generation":"managed","lifecycle_status":"default","verification_status":"unverified","artifact_digest":"","source_revision":"","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-31T00:53:02.028231Z"}','2026-12-31T00:53:02.058643Z');
INSERT INTO receipts VALUES('default','mark-defective bucket 1.0.0+build','4f2febc4-daa6-4b75-968a-20e261b5e4f6','3d6d4a02c4a8508e3dfdc71a1359377fb827d94e632da4a1310870a63e08c237','{"org_id":"default","module_uuid":"01a2c996-0568-7135-aedd-d08c5c1c65ba","module_slug":"bucket","uuid":"01a2c996-0597-77ec-bee2-4ff6252e09fe","semantic_version":"1.0.0+build","opaque_version_id":"1.0.0+build","migration_generation":"v1","lifecycle_status":"defective","verification_status":"unverified","artifact_digest":"","source_revision":"","resource_version":4,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-31T00:53:01.974687Z"}','2026-12-31T00:53:02.088808Z');
INSERT INTO receipts VALUES('default','archive module retired','archive-retired','43e555df2442d5396889f57da13379ffb3a46b1d5a1087da68a6c02bc82efb30','{"org_id":"default","uuid":"01a2c996-057e-738f-8218-c0d550a7ddd7","slug":"retired","display_name":"retired","description":"","tags":{"für":"alle"},"resource_type":"any","status":"archived","resource_version":2,"managed_default_generation":0,"created_at":"2026-12-31T00:53:01.950288Z","archived_at":"2026-12-31T00:53:02.119553Z","archived_by":"617bacd3-03e7-58ba-9447-05b47802e801","archive_reason":"Unused"}','2026-12-31T00:53:02.119553Z');
INSERT INTO receipts VALUES('default','deploy 01a2c996-066f-7502-9527-e3fa5a328a3d','2f18dfb4-4221-4eb1-891e-ca7beeac599a','9f70c89eb91e0d74e27b7937758557e45aec6a25fa51c9f44a4b3b6d63c6782f','{"id":"01a2c996-0689-7497-9296-6a54841052ea"}','2026-12-31T00:53:02.21683Z');
INSERT INTO receipts VALUES('default','support bucket','3d6ae27a-ed32-4bbc-8af5-d6c64406eb3e','eb76f5a64ab35a1d2f7384408b5d1fea10d22026d8ab9abe3aaa99b988f80be7','{"module_id":"bucket","line":"1.0","head":"1.0.1","reason":"Audit","actor_name":"tester","updated_at":"2026-12-31T00:53:02.305601Z"}','2026-12-31T00:53:02.305601Z');
INSERT INTO receipts VALUES('default','create module files','ebb4e258-4b00-4423-a985-43733335005e','5da93a637bd465f5fafd9adecfb584b58e2186469de07e63f21d4e7b3bfba397','{"org_id":"default","uuid":"01a2c996-0774-720c-b27a-8e8e3e6b62e3","slug":"files","display_name":"files","description":"","tags":{},"resource_type":"terraform-module","status":"active","resource_version":1,"managed_default_generation":0,"created_at":"2026-12-31T00:53:02.451878Z"}','2026-12-31T00:53:02.451878Z');
INSERT INTO receipts VALUES('default','launch files','32fd9a28301d62b84a0955123481743090e4479861ecd8c65aa9f277efed6b84','4a5fd2c0b8558542810429ab23c6e7ae072d92d9a1a63d08d092c6919b85faba','{"org_id":"default","module_uuid":"01a2c996-0774-720c-b27a-8e8e3e6b62e3","module_slug":"files","uuid":"01a2c996-0776-73f5-9e11-7b8c307a8d15","semantic_version":"1.0.0","opaque_version_id":"1.0.0","migration_generation":"v1","lifecycle_status":"default","verification_status":"unverified","artifact_digest":"sha256:bb70ed17608701e927513ae87de30ab008eef64da788d359de86f0a3770d4e11","source_revision":"8ffb70209efa6fff675eaee454bf05702f013086","release_notes":"- 1.0.0","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-31T00:53:02.454137Z","source_tag":{"name":"v1.0.0","committed_at":"2026-12-31T00:53:02Z"},"package_id":"290b0b07cf490c46fe34687ad27b6fdeb079c1bc9536f03499e97a4a85c5157d"}','2026-12-31T00:53:02.454137Z');
INSERT INTO receipts VALUES('default','launch files','a34f52e68bd921debf6aef7e72b0062958750d1bf719fc190ba3de39df8108ce','412f5202ae3dfceff5c8e1d481b978652e9dacd331f9c5fbd2b4ffc7a7721a27','{"org_id":"default","module_uuid":"01a2c996-0774-720c-b27a-8e8e3e6b62e3","module_slug":"files","uuid":"01a2c996-07b4-7307-a840-d01ea35af2e7","semantic_version":"1.1.0","opaque_version_id":"1.1.0","migration_generation":"managed","lifecycle_status":"default","verification_status":"unverified","artifact_digest":"sha256:a4e24d34c08f34227f8fd0f4814e6d852c7029d532fad1f81188d32958f8b55e","source_revision":"5a2c2e858c0ba868098734ec4d20b37b42885788","release_notes":"- 1.1.0","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-31T00:53:02.515823Z","source_tag":{"name":"v1.1.0","committed_at":"2026-12-31T00:53:02Z"},"package_id":"9d34c02e7533ac00caa60cc3856d3994909aac47aa4674798f4cf1f8b00090c7"}','2026-12-31T00:53:02.515823Z');
INSERT INTO receipts VALUES('default','rollback files','0c3e618a-c5ad-46b3-86af-b4f8076158c0','fe75054819493de08b7208318f0689049698d1aef10815e383faf5642b54e802','{"correlation_id":"01a2c996-07d4-719a-87f5-b4b47c63e5ac","versions":[{"org_id":"default","module_uuid":"01a2c996-0774-720c-b27a-8e8e3e6b62e3","module_slug":"files","uuid":"01a2c996-07b4-7307-a840-d01ea35af2e7","semantic_version":"1.1.0","opaque_version_id":"1.1.0","migration_generation":"managed","lifecycle_status":"deprecated","verification_status":"unverified","artifact_digest":"sha256:a4e24d34c08f34227f8fd0f4814e6d852c7029d532fad1f81188d32958f8b55e","source_revision":"5a2c2e858c0ba868098734ec4d20b37b42885788","release_notes":"- 1.1.0","resource_version":3,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-31T00:53:02.515823Z","deprecation_cause":"rolled_back","source_tag":{"name":"v1.1.0","committed_at":"2026-12-31T00:53:02Z"},"package_id":"9d34c02e7533ac00caa60cc3856d3994909aac47aa4674798f4cf1f8b00090c7"},{"org_id":"default","module_uuid":"01a2c996-0774-720c-b27a-8e8e3e6b62e3","module_slug":"files","uuid":"01a2c996-0776-73f5-9e11-7b8c307a8d15","semantic_version":"1.0.0","opaque_version_id":"1.0.0","migration_generation":"v1","lifecycle_status":"default","verification_status":"unverified","artifact_digest":"sha256:bb70ed17608701e927513ae87de30ab008eef64da788d359de86f0a3770d4e11","source_revision":"8ffb70209efa6fff675eaee454bf05702f013086","release_notes":"- 1.0.0","resource_version":4,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-31T00:53:02.454137Z","source_tag":{"name":"v1.0.0","committed_at":"2026-12-31T00:53:02Z"},"package_id":"290b0b07cf490c46fe34687ad27b6fdeb079c1bc9536f03499e97a4a85c5157d"}]}','2026-12-31T00:53:02.547595Z');
INSERT INTO receipts VALUES('default','deploy 01a2c996-089a-7139-ab68-1dff0c395e34','01dc6b32-90c8-4875-8d3c-99736cadfbd8','2dea584a9f2d4e4a8c1a07b861ee8e87f35e8b08f6c93c71914c172051ee858c','{"id":"01a2c996-089b-724a-ae43-b47dbcd7df46"}','2026-12-31T00:53:02.746749Z');
INSERT INTO receipts VALUES('default','deploy 01a2c996-089a-7139-ab68-1dff0c395e34','e1c63dac-b7b6-43ab-8e6e-4bad7a865952','1cbdb374dabfc542f2ef815de45685b04a26b95a3c5c0ba1b105ba3af7dde06d','{"id":"01a2c996-08e4-74a3-a7ca-11530767ad1f"}','2026-12-31T00:53:02.820243Z');
INSERT INTO receipts VALUES('default','deploy 01a2c996-0a62-743d-bae3-a5fe14f50bbd','06c44448-77d0-487c-84cd-2e8908151880','21a29fd2e2b81aa0be8e6c3fcb615c4817e34722ad557f7bb7455b247504386d','{"id":"01a2c996-0a63-74bd-b45a-cecde832e13b"}','2026-12-31T00:53:03.203174Z');
CREATE TABLE tokens (
    org              TEXT NOT NULL,
    name             TEXT NOT NULL,
    secret_hash      TEXT NOT NULL UNIQUE,
    actor            TEXT NOT NULL,
    created_at       TEXT NOT NULL, expires_at TEXT, last_used_at TEXT, overlap_until TEXT, previous_hash TEXT, grants TEXT NOT NULL DEFAULT '[]', sign_in TEXT, discard_at BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (org, name)
);
INSERT INTO tokens VALUES('default','scoped','b9eb9ad74654516fddd90be643794088a2eaba2f5518003c627c437ad4bfbe2e','fa0eca37-b619-473e-a470-6aead60a348b','2026-12-31T00:53:02.244343Z','2027-03-31T00:53:02.279096Z',NULL,'2026-12-31T01:53:02.279113Z','d7910dcc29812f63e39c27e5d9acbc825464cd2f9c6a320c093ad14372b4a0c3','[{"permissions":["deployment_write"],"scope":{"name":"shop","project_uuid":"01a2c996-027d-726e-807e-a4418459bdfc"},"registry_gate":"enforce"}]',NULL,0);
INSERT INTO tokens VALUES('default','owner','aaee839de4f50b2dd30e75ad28b9f79cbdf68bdb492286be4a8105c220d24b28','26c8275b-341d-4690-a047-e9f472fda7e9','2026-12-31T00:53:02.332041Z',NULL,NULL,NULL,NULL,'[{"permissions":["*"],"scope":null,"registry_gate":"protect","modules":["net*"]}]',NULL,0);
INSERT INTO tokens VALUES('default','reader','9b61749cdb69d03deea539f89048e1f5ab19460b7af4350eb0cefed036373005','68520c77-455f-46f5-a5dd-80ac2428e45e','2026-12-31T00:53:03.529129Z',NULL,NULL,NULL,NULL,'[{"permissions":["module.read"],"scope":null,"registry_gate":"protect"}]',NULL,0);
CREATE TABLE projects (
    org              TEXT NOT NULL,
    id               TEXT NOT NULL,
    record           TEXT NOT NULL,
    PRIMARY KEY (org, id)
);
INSERT INTO projects VALUES('default','shop','{"id":"shop","uuid":"01a2c996-027d-726e-807e-a4418459bdfc","display_name":"Web shop","status":"active","created_at":"2026-12-31T00:53:01.18131Z","updated_at":"2026-12-31T00:53:01.18131Z"}');
INSERT INTO projects VALUES('default','live','{"id":"live","uuid":"01a2c996-0897-7244-a333-afe41e9e7572","display_name":"live","status":"active","created_at":"2026-12-31T00:53:02.743864Z","updated_at":"2026-12-31T00:53:02.743864Z"}');
INSERT INTO projects VALUES('default','hosted','{"id":"hosted","uuid":"01a2c996-0a60-7544-a807-066d75f6253c","display_name":"hosted","status":"active","created_at":"2026-12-31T00:53:03.200664Z","updated_at":"2026-12-31T00:53:03.200664Z"}');
CREATE TABLE environment_types (
    org              TEXT NOT NULL,
    id               TEXT NOT NULL,
    record           TEXT NOT NULL,
    PRIMARY KEY (org, id)
);
INSERT INTO environment_types VALUES('default','production','{"id":"production","uuid":"01a2c996-027b-7671-8bea-3c141afd4afa","display_name":"production","is_production":true,"created_at":"2026-12-31T00:53:01.179237Z"}');
INSERT INTO environment_types VALUES('default','prod','{"id":"prod","uuid":"01a2c996-0899-7725-989f-e61cbc74368d","display_name":"prod","is_production":true,"created_at":"2026-12-31T00:53:02.745311Z"}');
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
INSERT INTO environments VALUES('01a2c996-0287-71d8-b0d4-1dc40457e650','default','shop','europe','production','{"id":"europe","uuid":"01a2c996-0287-71d8-b0d4-1dc40457e650","project_id":"shop","project_uuid":"01a2c996-027d-726e-807e-a4418459bdfc","env_type_id":"production","display_name":"europe","labels":{},"status":"active","created_at":"2026-12-31T00:53:01.191108Z","updated_at":"2026-12-31T00:53:01.191108Z"}',NULL,'01a2c996-02be-70b1-b54f-f69919e3f233','2026-12-31T00:53:01.245768Z',NULL,NULL,1);
INSERT INTO environments VALUES('01a2c996-066f-7502-9527-e3fa5a328a3d','default','shop','asia','production','{"id":"asia","uuid":"01a2c996-066f-7502-9527-e3fa5a328a3d","project_id":"shop","project_uuid":"01a2c996-027d-726e-807e-a4418459bdfc","env_type_id":"production","display_name":"asia","labels":{},"status":"active","created_at":"2026-12-31T00:53:02.190533Z","updated_at":"2026-12-31T00:53:02.190533Z"}',NULL,NULL,NULL,NULL,NULL,-1);
INSERT INTO environments VALUES('01a2c996-089a-7139-ab68-1dff0c395e34','default','live','prod','prod','{"id":"prod","uuid":"01a2c996-089a-7139-ab68-1dff0c395e34","project_id":"live","project_uuid":"01a2c996-0897-7244-a333-afe41e9e7572","env_type_id":"prod","display_name":"prod","labels":{},"status":"active","created_at":"2026-12-31T00:53:02.745857Z","updated_at":"2026-12-31T00:53:02.745857Z"}',NULL,'01a2c996-08e4-74a3-a7ca-11530767ad1f','2026-12-31T00:53:02.820243Z','{"repository":"","root":"live/prod","workspace":"default","state":{"lineage":"b9a68685-7001-79b5-3927-9e3aedc85a2f","is_empty":false}}','b9a68685-7001-79b5-3927-9e3aedc85a2f',-1);
INSERT INTO environments VALUES('01a2c996-0a62-743d-bae3-a5fe14f50bbd','default','hosted','prod','prod','{"id":"prod","uuid":"01a2c996-0a62-743d-bae3-a5fe14f50bbd","project_id":"hosted","project_uuid":"01a2c996-0a60-7544-a807-066d75f6253c","env_type_id":"prod","display_name":"prod","labels":{},"status":"active","created_at":"2026-12-31T00:53:03.202396Z","updated_at":"2026-12-31T00:53:03.202396Z"}',NULL,'01a2c996-0a63-74bd-b45a-cecde832e13b','2026-12-31T00:53:03.203174Z',NULL,NULL,-1);
CREATE TABLE deployments (
    sequence         INTEGER PRIMARY KEY,
    id               TEXT NOT NULL UNIQUE,
    environment_uuid TEXT NOT NULL REFERENCES environments (uuid),
    record           TEXT NOT NULL
);
INSERT INTO deployments VALUES(1,'01a2c996-02be-70b1-b54f-f69919e3f233','01a2c996-0287-71d8-b0d4-1dc40457e650','{"id":"01a2c996-02be-70b1-b54f-f69919e3f233","project_id":"shop","environment_id":"europe","environment_uuid":"01a2c996-0287-71d8-b0d4-1dc40457e650","status":"succeeded","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","created_at":"2026-12-31T00:53:01.245768Z","modules":[{"module_id":"network","semantic_version":"1.0.0","module_uuid":"01a2c996-0289-71ba-8be1-82158809c327","version_uuid":"01a2c996-0295-7197-b8c3-ace8f75ffee1"}]}');
INSERT INTO deployments VALUES(2,'01a2c996-0689-7497-9296-6a54841052ea','01a2c996-066f-7502-9527-e3fa5a328a3d','{"id":"01a2c996-0689-7497-9296-6a54841052ea","project_id":"shop","environment_id":"asia","environment_uuid":"01a2c996-066f-7502-9527-e3fa5a328a3d","status":"failed","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","created_at":"2026-12-31T00:53:02.21683Z","modules":[]}');
INSERT INTO deployments VALUES(3,'01a2c996-089b-724a-ae43-b47dbcd7df46','01a2c996-089a-7139-ab68-1dff0c395e34','{"id":"01a2c996-089b-724a-ae43-b47dbcd7df46","project_id":"live","environment_id":"prod","environment_uuid":"01a2c996-089a-7139-ab68-1dff0c395e34","status":"started","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","created_at":"2026-12-31T00:53:02.746749Z","modules":[{"module_id":"files","semantic_version":"1.0.0","module_uuid":"01a2c996-0774-720c-b27a-8e8e3e6b62e3","version_uuid":"01a2c996-0776-73f5-9e11-7b8c307a8d15"}],"root":"live/prod","origin":{"repository":"","root":"live/prod","workspace":"default","state":{"is_empty":true}},"calls":[{"key":"it","source":"example.com/files at v1.0.0","evidence_id":"14dc5ad1f39d4ac5b69f6b93f9044f7052df21a72c09c91409994b48bcfe3184"}]}');
INSERT INTO deployments VALUES(4,'01a2c996-08e4-74a3-a7ca-11530767ad1f','01a2c996-089a-7139-ab68-1dff0c395e34','{"id":"01a2c996-08e4-74a3-a7ca-11530767ad1f","project_id":"live","environment_id":"prod","environment_uuid":"01a2c996-089a-7139-ab68-1dff0c395e34","status":"succeeded","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","created_at":"2026-12-31T00:53:02.820243Z","modules":[{"module_id":"files","semantic_version":"1.0.0","module_uuid":"01a2c996-0774-720c-b27a-8e8e3e6b62e3","version_uuid":"01a2c996-0776-73f5-9e11-7b8c307a8d15"}],"root":"live/prod","origin":{"repository":"","root":"live/prod","workspace":"default","state":{"lineage":"b9a68685-7001-79b5-3927-9e3aedc85a2f","is_empty":false}},"calls":[{"key":"it","source":"example.com/files at v1.0.0","evidence_id":"14dc5ad1f39d4ac5b69f6b93f9044f7052df21a72c09c91409994b48bcfe3184"}]}');
INSERT INTO deployments VALUES(5,'01a2c996-0a63-74bd-b45a-cecde832e13b','01a2c996-0a62-743d-bae3-a5fe14f50bbd','{"id":"01a2c996-0a63-74bd-b45a-cecde832e13b","project_id":"hosted","environment_id":"prod","environment_uuid":"01a2c996-0a62-743d-bae3-a5fe14f50bbd","status":"succeeded","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","created_at":"2026-12-31T00:53:03.203174Z","modules":[],"root":".","origin":{"repository":"","root":".","workspace":"default","state":{"lineage":"616e5dbc-3563-3792-b08a-6d64b8a3aa25","is_empty":false}}}');
CREATE TABLE deployed_versions (
    deployment_id    TEXT NOT NULL REFERENCES deployments (id),
    module_uuid      TEXT NOT NULL,
    version_uuid     TEXT NOT NULL REFERENCES versions (uuid), deployment_sequence BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (deployment_id, module_uuid, version_uuid)
);
INSERT INTO deployed_versions VALUES('01a2c996-02be-70b1-b54f-f69919e3f233','01a2c996-0289-71ba-8be1-82158809c327','01a2c996-0295-7197-b8c3-ace8f75ffee1',1);
INSERT INTO deployed_versions VALUES('01a2c996-089b-724a-ae43-b47dbcd7df46','01a2c996-0774-720c-b27a-8e8e3e6b62e3','01a2c996-0776-73f5-9e11-7b8c307a8d15',3);
INSERT INTO deployed_versions VALUES('01a2c996-08e4-74a3-a7ca-11530767ad1f','01a2c996-0774-720c-b27a-8e8e3e6b62e3','01a2c996-0776-73f5-9e11-7b8c307a8d15',4);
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
INSERT INTO pins VALUES(1,'01a2c996-03ec-7090-8288-628b34e816bd','default','01a2c996-0287-71d8-b0d4-1dc40457e650','01a2c996-0289-71ba-8be1-82158809c327','01a2c996-0295-7197-b8c3-ace8f75ffee1','active','{"id":"01a2c996-03ec-7090-8288-628b34e816bd","org_id":"default","project_uuid":"01a2c996-027d-726e-807e-a4418459bdfc","project_id":"shop","environment_uuid":"01a2c996-0287-71d8-b0d4-1dc40457e650","environment_id":"europe","module_uuid":"01a2c996-0289-71ba-8be1-82158809c327","version_uuid":"01a2c996-0295-7197-b8c3-ace8f75ffee1","status":"active","resource_version":1,"activation_event_id":"01a2c996-03ec-7090-8288-628c63bff3e1","created_by":"617bacd3-03e7-58ba-9447-05b47802e801","created_at":"2026-12-31T00:53:01.54714Z","updated_at":"2026-12-31T00:53:01.54714Z"}');
CREATE TABLE pin_events (
    sequence         INTEGER PRIMARY KEY,
    pin_id           TEXT NOT NULL REFERENCES pins (id),
    revision         BIGINT NOT NULL,
    record           TEXT NOT NULL,
    UNIQUE (pin_id, revision)
);
INSERT INTO pin_events VALUES(1,'01a2c996-03ec-7090-8288-628b34e816bd',1,'{"sequence":0,"id":"01a2c996-03ec-7090-8288-628c63bff3e1","pin_id":"01a2c996-03ec-7090-8288-628b34e816bd","revision":0,"event_type":"created","to_status":"active","activation_event_id":"01a2c996-03ec-7090-8288-628c63bff3e1","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","actor_type":"user","reason":"Change freeze until January","created_at":"2026-12-31T00:53:01.54714Z"}');
INSERT INTO pin_events VALUES(2,'01a2c996-03ec-7090-8288-628b34e816bd',2,'{"sequence":0,"id":"01a2c996-03fe-728b-af7a-2890096b4ebe","pin_id":"01a2c996-03ec-7090-8288-628b34e816bd","revision":0,"event_type":"note_added","from_status":"active","to_status":"active","activation_event_id":"01a2c996-03ec-7090-8288-628c63bff3e1","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","actor_type":"user","note":"The freeze now lasts until February","created_at":"2026-12-31T00:53:01.56661Z"}');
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
INSERT INTO support_lines VALUES('01a2c996-0289-71ba-8be1-82158809c327','1.0','2099-03-31','1.0.0','Payments moves after its audit','tester','2026-12-31T00:53:01.551389Z');
INSERT INTO support_lines VALUES('01a2c996-0568-7135-aedd-d08c5c1c65ba','1.0',NULL,'1.0.1','Audit','tester','2026-12-31T00:53:02.305601Z');
CREATE TABLE version_sources (
    org              TEXT NOT NULL,
    -- `module_source` without its query, or as much of it as an index can hold.
    address          TEXT NOT NULL,
    version_uuid     TEXT NOT NULL PRIMARY KEY REFERENCES versions (uuid)
);
INSERT INTO version_sources VALUES('default','git::https://example.com/modules.git//network','01a2c996-0295-7197-b8c3-ace8f75ffee1');
INSERT INTO version_sources VALUES('default','terraform-aws-modules/vpc/aws','01a2c996-03e3-74ba-96be-0198b1cb225a');
INSERT INTO version_sources VALUES('default','terraform-aws-modules/vpc/aws','01a2c996-03e6-7741-945a-9aade220fb1f');
INSERT INTO version_sources VALUES('default','terraform-aws-modules/vpc/aws','01a2c996-03e7-7193-9164-70ad51a72459');
INSERT INTO version_sources VALUES('default','inline','01a2c996-03e8-778e-8fe8-2ed77149494e');
INSERT INTO version_sources VALUES('default','git::https://example.com/modules.git//network','01a2c996-03f3-72db-a502-63a6415a0438');
INSERT INTO version_sources VALUES('default','git::https://example.com/modules.git//network','01a2c996-0408-708d-80b4-a2615efad2ce');
INSERT INTO version_sources VALUES('default','inline','01a2c996-0597-77ec-bee2-4ff6252e09fe');
INSERT INTO version_sources VALUES('default','inline','01a2c996-05cd-7432-923b-78ae44585e28');
INSERT INTO version_sources VALUES('default','git::https://example.com/files.git','01a2c996-0776-73f5-9e11-7b8c307a8d15');
INSERT INTO version_sources VALUES('default','git::https://example.com/files.git','01a2c996-07b4-7307-a840-d01ea35af2e7');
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
INSERT INTO feed VALUES(1,'default','module','network',NULL,NULL,1798678381192410,'{"id":"01a2c996-0289-71ba-8be1-82166dfe85ce","type":"module.created","org_id":"default","created_at":"2026-12-31T00:53:01.19241Z","actor_name":"tester","module_id":"network"}',NULL);
INSERT INTO feed VALUES(2,'default','version','network',NULL,NULL,1798678381205403,'{"id":"01a2c996-0296-7290-b439-5249b54acf7d","type":"version.published","org_id":"default","created_at":"2026-12-31T00:53:01.205403Z","actor_name":"tester","module_id":"network","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(3,'default','version','network',NULL,NULL,1798678381205403,'{"id":"01a2c996-0297-752f-993d-081b7ce47817","type":"version.promoted","org_id":"default","created_at":"2026-12-31T00:53:01.205403Z","actor_name":"tester","reason":"First release","module_id":"network","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(4,'default','deployment',NULL,'01a2c996-027d-726e-807e-a4418459bdfc','01a2c996-0287-71d8-b0d4-1dc40457e650',1798678381245768,'{"id":"01a2c996-02c0-72ec-a0f8-1e161adddcb1","type":"deployment.succeeded","org_id":"default","created_at":"2026-12-31T00:53:01.245768Z","actor_name":"tester","environment":"shop/europe","modules":["network@1.0.0"]}',NULL);
INSERT INTO feed VALUES(5,'default','module','vpc',NULL,NULL,1798678381538176,'{"id":"01a2c996-03e2-7034-b6ce-3625085195b5","type":"module.created","org_id":"default","created_at":"2026-12-31T00:53:01.538176Z","actor_name":"tester","module_id":"vpc"}',NULL);
INSERT INTO feed VALUES(6,'default','version','vpc',NULL,NULL,1798678381538176,'{"id":"01a2c996-03e4-746f-8725-7d5c98fa42af","type":"version.published","org_id":"default","created_at":"2026-12-31T00:53:01.538176Z","actor_name":"tester","module_id":"vpc","semantic_version":"1.0.1"}',NULL);
INSERT INTO feed VALUES(7,'default','version','vpc',NULL,NULL,1798678381538176,'{"id":"01a2c996-03e5-706f-8d80-7bdfd5e52f37","type":"version.defective","org_id":"default","created_at":"2026-12-31T00:53:01.538176Z","actor_name":"tester","reason":"Opens port 22","module_id":"vpc","semantic_version":"1.0.1","affected_environments":[],"unknown_environments":1}','defective');
INSERT INTO feed VALUES(8,'default','version','vpc',NULL,NULL,1798678381538176,'{"id":"01a2c996-03e6-7741-945a-9aaf53b717e2","type":"version.published","org_id":"default","created_at":"2026-12-31T00:53:01.538176Z","actor_name":"tester","module_id":"vpc","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(9,'default','version','vpc',NULL,NULL,1798678381538176,'{"id":"01a2c996-03e6-7741-945a-9ab1c0c6faf7","type":"version.promoted","org_id":"default","created_at":"2026-12-31T00:53:01.538176Z","actor_name":"tester","reason":"CHG-1042","module_id":"vpc","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(10,'default','version','vpc',NULL,NULL,1798678381538176,'{"id":"01a2c996-03e7-7193-9164-70afb780f8f4","type":"version.published","org_id":"default","created_at":"2026-12-31T00:53:01.538176Z","actor_name":"tester","module_id":"vpc","semantic_version":"1.1.0"}',NULL);
INSERT INTO feed VALUES(11,'default','version','vpc',NULL,NULL,1798678381538176,'{"id":"01a2c996-03e7-7193-9164-70b1af6c683e","type":"version.deprecated","org_id":"default","created_at":"2026-12-31T00:53:01.538176Z","actor_name":"tester","reason":"CHG-1042","module_id":"vpc","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(12,'default','version','vpc',NULL,NULL,1798678381538176,'{"id":"01a2c996-03e7-7193-9164-70b33d30eb7d","type":"version.promoted","org_id":"default","created_at":"2026-12-31T00:53:01.538176Z","actor_name":"tester","reason":"CHG-1042","module_id":"vpc","semantic_version":"1.1.0"}',NULL);
INSERT INTO feed VALUES(13,'default','version','vpc',NULL,NULL,1798678381538176,'{"id":"01a2c996-03e8-778e-8fe8-2ed986a8a2fa","type":"version.published","org_id":"default","created_at":"2026-12-31T00:53:01.538176Z","actor_name":"tester","module_id":"vpc","semantic_version":"1.2.0-rc.1"}',NULL);
INSERT INTO feed VALUES(14,'default','pin','network','01a2c996-027d-726e-807e-a4418459bdfc','01a2c996-0287-71d8-b0d4-1dc40457e650',1798678381547140,'{"id":"01a2c996-03ec-7090-8288-628d52a6f1f8","type":"pin.created","org_id":"default","created_at":"2026-12-31T00:53:01.54714Z","actor_name":"tester","reason":"Change freeze until January","module_id":"network","semantic_version":"1.0.0","environment":"shop/europe"}',NULL);
INSERT INTO feed VALUES(15,'default','support','network',NULL,NULL,1798678381551389,'{"id":"01a2c996-03f0-709e-b310-8fb3c27006d0","type":"support.started","org_id":"default","created_at":"2026-12-31T00:53:01.551389Z","actor_name":"tester","reason":"Payments moves after its audit","module_id":"network","line":"1.0","until":"2099-03-31"}',NULL);
INSERT INTO feed VALUES(16,'default','version','network',NULL,NULL,1798678381554356,'{"id":"01a2c996-03f4-77ea-9754-56973907a4fb","type":"version.published","org_id":"default","created_at":"2026-12-31T00:53:01.554356Z","actor_name":"tester","module_id":"network","semantic_version":"1.1.0-rc.1"}',NULL);
INSERT INTO feed VALUES(17,'default','pin','network','01a2c996-027d-726e-807e-a4418459bdfc','01a2c996-0287-71d8-b0d4-1dc40457e650',1798678381566610,'{"id":"01a2c996-03ff-72dd-b5cd-1d2b17cf6ecc","type":"pin.noted","org_id":"default","created_at":"2026-12-31T00:53:01.56661Z","actor_name":"tester","reason":"The freeze now lasts until February","module_id":"network","semantic_version":"1.0.0","environment":"shop/europe"}',NULL);
INSERT INTO feed VALUES(18,'default','version','network',NULL,NULL,1798678381575281,'{"id":"01a2c996-0408-708d-80b4-a260ef81ce31","type":"version.deprecated","org_id":"default","created_at":"2026-12-31T00:53:01.575281Z","actor_name":"tester","reason":"The candidate ran in staging for a week","module_id":"network","semantic_version":"1.1.0-rc.1"}',NULL);
INSERT INTO feed VALUES(19,'default','version','network',NULL,NULL,1798678381575281,'{"id":"01a2c996-0409-7237-87de-77404a373335","type":"version.published","org_id":"default","created_at":"2026-12-31T00:53:01.575281Z","actor_name":"tester","module_id":"network","semantic_version":"1.1.0"}',NULL);
INSERT INTO feed VALUES(20,'default','version','network',NULL,NULL,1798678381589277,'{"id":"01a2c996-0415-70e4-91ce-a2a08bb8c08f","type":"version.deprecated","org_id":"default","created_at":"2026-12-31T00:53:01.589277Z","actor_name":"tester","reason":"Approved for all environments","module_id":"network","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(21,'default','version','network',NULL,NULL,1798678381589277,'{"id":"01a2c996-0416-7063-9eb1-b6985fd4576a","type":"version.promoted","org_id":"default","created_at":"2026-12-31T00:53:01.589277Z","actor_name":"tester","reason":"Approved for all environments","module_id":"network","semantic_version":"1.1.0"}',NULL);
INSERT INTO feed VALUES(22,'default','module','bucket',NULL,NULL,1798678381927775,'{"id":"01a2c996-0568-7135-aedd-d08d1eaccc36","type":"module.created","org_id":"default","created_at":"2026-12-31T00:53:01.927775Z","actor_name":"tester","module_id":"bucket"}',NULL);
INSERT INTO feed VALUES(23,'default','module','retired',NULL,NULL,1798678381950288,'{"id":"01a2c996-057f-763d-94c0-498645fb7970","type":"module.created","org_id":"default","created_at":"2026-12-31T00:53:01.950288Z","actor_name":"tester","module_id":"retired"}',NULL);
INSERT INTO feed VALUES(24,'default','version','bucket',NULL,NULL,1798678381974687,'{"id":"01a2c996-0598-750c-8065-61469fcd6066","type":"version.published","org_id":"default","created_at":"2026-12-31T00:53:01.974687Z","actor_name":"tester","module_id":"bucket","semantic_version":"1.0.0+build"}',NULL);
INSERT INTO feed VALUES(25,'default','version','bucket',NULL,NULL,1798678382002085,'{"id":"01a2c996-05b3-7632-8730-51ae1bc3077d","type":"version.promoted","org_id":"default","created_at":"2026-12-31T00:53:02.002085Z","actor_name":"tester","reason":"Ready","module_id":"bucket","semantic_version":"1.0.0+build"}',NULL);
INSERT INTO feed VALUES(26,'default','version','bucket',NULL,NULL,1798678382028231,'{"id":"01a2c996-05ce-73b0-ac84-0bd81ef38c49","type":"version.published","org_id":"default","created_at":"2026-12-31T00:53:02.028231Z","actor_name":"tester","module_id":"bucket","semantic_version":"1.0.1"}',NULL);
INSERT INTO feed VALUES(27,'default','version','bucket',NULL,NULL,1798678382058643,'{"id":"01a2c996-05ec-70bd-900c-387a8fb8637e","type":"version.deprecated","org_id":"default","created_at":"2026-12-31T00:53:02.058643Z","actor_name":"tester","reason":"Ready","module_id":"bucket","semantic_version":"1.0.0+build"}',NULL);
INSERT INTO feed VALUES(28,'default','version','bucket',NULL,NULL,1798678382058643,'{"id":"01a2c996-05ed-746c-9573-a1e0803dce63","type":"version.promoted","org_id":"default","created_at":"2026-12-31T00:53:02.058643Z","actor_name":"tester","reason":"Ready","module_id":"bucket","semantic_version":"1.0.1"}',NULL);
INSERT INTO feed VALUES(29,'default','version','bucket',NULL,NULL,1798678382088808,'{"id":"01a2c996-060b-71fd-a58f-9c0e85f1c955","type":"version.defective","org_id":"default","created_at":"2026-12-31T00:53:02.088808Z","actor_name":"tester","reason":"Leaks","module_id":"bucket","semantic_version":"1.0.0+build","affected_environments":[],"unknown_environments":1}','defective');
INSERT INTO feed VALUES(30,'default','module','retired',NULL,NULL,1798678382119553,'{"id":"01a2c996-0628-75d9-a4f8-20194edea3c5","type":"module.archived","org_id":"default","created_at":"2026-12-31T00:53:02.119553Z","actor_name":"tester","reason":"Unused","module_id":"retired"}',NULL);
INSERT INTO feed VALUES(31,'default','deployment',NULL,'01a2c996-027d-726e-807e-a4418459bdfc','01a2c996-066f-7502-9527-e3fa5a328a3d',1798678382216830,'{"id":"01a2c996-068a-7543-afe4-de0584b07e36","type":"deployment.failed","org_id":"default","created_at":"2026-12-31T00:53:02.21683Z","actor_name":"tester","environment":"shop/asia"}',NULL);
INSERT INTO feed VALUES(32,'default','token',NULL,NULL,NULL,1798678382246541,'{"id":"01a2c996-06a6-73c4-93bf-cbf5c1eb7144","type":"token.created","org_id":"default","created_at":"2026-12-31T00:53:02.246541Z","actor_name":"tester","token_name":"scoped"}',NULL);
INSERT INTO feed VALUES(33,'default','token',NULL,NULL,NULL,1798678382279115,'{"id":"01a2c996-06c7-772e-9bfc-2e74ba4940b7","type":"token.rotated","org_id":"default","created_at":"2026-12-31T00:53:02.279115Z","actor_name":"tester","until":"2027-03-31T00:53:02.279096Z","token_name":"scoped"}',NULL);
INSERT INTO feed VALUES(34,'default','support','bucket',NULL,NULL,1798678382305601,'{"id":"01a2c996-06e3-745b-91cb-da4fdbf4bf15","type":"support.started","org_id":"default","created_at":"2026-12-31T00:53:02.305601Z","actor_name":"tester","reason":"Audit","module_id":"bucket","line":"1.0"}',NULL);
INSERT INTO feed VALUES(35,'default','token',NULL,NULL,NULL,1798678382334228,'{"id":"01a2c996-06fe-743a-a898-dc17b2843d5b","type":"token.created","org_id":"default","created_at":"2026-12-31T00:53:02.334228Z","actor_name":"tester","token_name":"owner"}',NULL);
INSERT INTO feed VALUES(36,'default','trust',NULL,NULL,NULL,1798678382362295,'{"id":"01a2c996-071a-72a3-b7c7-457db3a9102b","type":"trust.created","org_id":"default","created_at":"2026-12-31T00:53:02.362295Z","actor_name":"tester","trust_name":"jobs"}',NULL);
INSERT INTO feed VALUES(37,'default','module','files',NULL,NULL,1798678382451878,'{"id":"01a2c996-0774-720c-b27a-8e8f1eada5bf","type":"module.created","org_id":"default","created_at":"2026-12-31T00:53:02.451878Z","actor_name":"tester","module_id":"files"}',NULL);
INSERT INTO feed VALUES(38,'default','version','files',NULL,NULL,1798678382454137,'{"id":"01a2c996-0778-7236-ae3a-c6d8bf0a9dc1","type":"version.published","org_id":"default","created_at":"2026-12-31T00:53:02.454137Z","actor_name":"tester","module_id":"files","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(39,'default','version','files',NULL,NULL,1798678382454137,'{"id":"01a2c996-0778-7236-ae3a-c6da05ac99f3","type":"version.promoted","org_id":"default","created_at":"2026-12-31T00:53:02.454137Z","actor_name":"tester","reason":"Next","module_id":"files","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(40,'default','version','files',NULL,NULL,1798678382515823,'{"id":"01a2c996-07b5-75f1-ab2d-b83892855549","type":"version.published","org_id":"default","created_at":"2026-12-31T00:53:02.515823Z","actor_name":"tester","module_id":"files","semantic_version":"1.1.0"}',NULL);
INSERT INTO feed VALUES(41,'default','version','files',NULL,NULL,1798678382515823,'{"id":"01a2c996-07b6-7042-b3e8-5d51b9bd26e6","type":"version.deprecated","org_id":"default","created_at":"2026-12-31T00:53:02.515823Z","actor_name":"tester","reason":"Next","module_id":"files","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(42,'default','version','files',NULL,NULL,1798678382515823,'{"id":"01a2c996-07b6-7042-b3e8-5d5393042551","type":"version.promoted","org_id":"default","created_at":"2026-12-31T00:53:02.515823Z","actor_name":"tester","reason":"Next","module_id":"files","semantic_version":"1.1.0"}',NULL);
INSERT INTO feed VALUES(43,'default','version','files',NULL,NULL,1798678382547595,'{"id":"01a2c996-07d4-719a-87f5-b4b661ddc9b8","type":"version.deprecated","org_id":"default","created_at":"2026-12-31T00:53:02.547595Z","actor_name":"tester","reason":"Slow","module_id":"files","semantic_version":"1.1.0"}',NULL);
INSERT INTO feed VALUES(44,'default','version','files',NULL,NULL,1798678382547595,'{"id":"01a2c996-07d4-719a-87f5-b4b86b173f8e","type":"version.restored","org_id":"default","created_at":"2026-12-31T00:53:02.547595Z","actor_name":"tester","reason":"Slow","module_id":"files","semantic_version":"1.0.0","rolled_back_from":"1.1.0"}','rollback');
INSERT INTO feed VALUES(45,'default','deployment',NULL,'01a2c996-0897-7244-a333-afe41e9e7572','01a2c996-089a-7139-ab68-1dff0c395e34',1798678382820243,'{"id":"01a2c996-08e8-7791-a588-d1e8b4935465","type":"deployment.succeeded","org_id":"default","created_at":"2026-12-31T00:53:02.820243Z","actor_name":"tester","environment":"live/prod","modules":["files@1.0.0"]}',NULL);
INSERT INTO feed VALUES(46,'default','deployment',NULL,'01a2c996-0a60-7544-a807-066d75f6253c','01a2c996-0a62-743d-bae3-a5fe14f50bbd',1798678383203174,'{"id":"01a2c996-0a64-71a0-bd63-cbee7ca1f2e5","type":"deployment.succeeded","org_id":"default","created_at":"2026-12-31T00:53:03.203174Z","actor_name":"tester","environment":"hosted/prod"}',NULL);
INSERT INTO feed VALUES(47,'default','token',NULL,NULL,NULL,1798678383531730,'{"id":"01a2c996-0bab-73ab-be00-2c191a925443","type":"token.created","org_id":"default","created_at":"2026-12-31T00:53:03.53173Z","actor_name":"tester","token_name":"reader"}',NULL);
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
INSERT INTO webhooks VALUES('default','never','http://127.0.0.1:9/hook','whsec_MDZhM2VhYWRkOTdmMGJjOTRkN2M4Yjg0ZmYyOTIwNTY5YjZiZDgxYzliZDM1NGZiYmUwNjlhOTFkZGE0ODI0MA==','json','["token.deleted"]','2026-12-31T00:53:02.870665Z',45,NULL,0,NULL,NULL,0,NULL,NULL);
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
INSERT INTO evidence VALUES('default','14dc5ad1f39d4ac5b69f6b93f9044f7052df21a72c09c91409994b48bcfe3184','{"source":{"package":"example.com/files","is_registry":false,"directory":"","reference":"v1.0.0","commit":"8ffb70209efa6fff675eaee454bf05702f013086"},"files":{"main.tf":"431a5eee264a11c2d674a0f264cad962"},"digest":"sha256:bb70ed17608701e927513ae87de30ab008eef64da788d359de86f0a3770d4e11","is_local":false,"is_reused":false,"foreign_files":[]}');
CREATE TABLE version_keys (
    org              TEXT NOT NULL,
    content_key      TEXT NOT NULL,
    version_uuid     TEXT NOT NULL REFERENCES versions (uuid),
    directory        TEXT NOT NULL,
    PRIMARY KEY (org, content_key, version_uuid, directory)
);
INSERT INTO version_keys VALUES('default','commit 4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10','01a2c996-0295-7197-b8c3-ace8f75ffee1','');
INSERT INTO version_keys VALUES('default','commit 4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10','01a2c996-03f3-72db-a502-63a6415a0438','');
INSERT INTO version_keys VALUES('default','commit 4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10','01a2c996-0408-708d-80b4-a2615efad2ce','');
INSERT INTO version_keys VALUES('default','digest sha256:bb70ed17608701e927513ae87de30ab008eef64da788d359de86f0a3770d4e11','01a2c996-0776-73f5-9e11-7b8c307a8d15','');
INSERT INTO version_keys VALUES('default','file 431a5eee264a11c2d674a0f264cad962','01a2c996-0776-73f5-9e11-7b8c307a8d15','');
INSERT INTO version_keys VALUES('default','digest sha256:a4e24d34c08f34227f8fd0f4814e6d852c7029d532fad1f81188d32958f8b55e','01a2c996-07b4-7307-a840-d01ea35af2e7','');
INSERT INTO version_keys VALUES('default','file 88c625faa44a6187b789fdde9acaf7c4','01a2c996-07b4-7307-a840-d01ea35af2e7','');
CREATE TABLE holdings (
    environment_uuid TEXT NOT NULL PRIMARY KEY REFERENCES environments (uuid),
    record           TEXT NOT NULL
);
INSERT INTO holdings VALUES('01a2c996-0287-71d8-b0d4-1dc40457e650','{"states":[{"calls":[{"key":"*","module_uuid":"01a2c996-0289-71ba-8be1-82158809c327","version_uuid":"01a2c996-0295-7197-b8c3-ace8f75ffee1"}],"open_applies":[]}],"succeeded_at":"2026-12-31T00:53:01.245768Z"}');
INSERT INTO holdings VALUES('01a2c996-066f-7502-9527-e3fa5a328a3d','{"states":[{"calls":[],"open_applies":[{"id":"01a2c996-0689-7497-9296-6a54841052ea","calls":[{"key":"*"}]}]}]}');
INSERT INTO holdings VALUES('01a2c996-089a-7139-ab68-1dff0c395e34','{"states":[{"origin":{"repository":"","root":"live/prod","workspace":"default","state":{"lineage":"b9a68685-7001-79b5-3927-9e3aedc85a2f","is_empty":false}},"calls":[{"key":"it","source":"example.com/files at v1.0.0","evidence_id":"14dc5ad1f39d4ac5b69f6b93f9044f7052df21a72c09c91409994b48bcfe3184"}],"open_applies":[]}],"succeeded_at":"2026-12-31T00:53:02.820243Z"}');
INSERT INTO holdings VALUES('01a2c996-0a62-743d-bae3-a5fe14f50bbd','{"states":[{"origin":{"repository":"","root":".","workspace":"default","state":{"lineage":"616e5dbc-3563-3792-b08a-6d64b8a3aa25","is_empty":false}},"calls":[],"open_applies":[]}],"succeeded_at":"2026-12-31T00:53:03.203174Z"}');
CREATE TABLE held_versions (
    environment_uuid TEXT NOT NULL REFERENCES environments (uuid),
    module_uuid      TEXT NOT NULL,
    version_uuid     TEXT NOT NULL REFERENCES versions (uuid),
    -- 0 if only an apply that has not succeeded has it.
    is_applied       BIGINT NOT NULL,
    PRIMARY KEY (environment_uuid, module_uuid, version_uuid)
);
INSERT INTO held_versions VALUES('01a2c996-0287-71d8-b0d4-1dc40457e650','01a2c996-0289-71ba-8be1-82158809c327','01a2c996-0295-7197-b8c3-ace8f75ffee1',1);
INSERT INTO held_versions VALUES('01a2c996-089a-7139-ab68-1dff0c395e34','01a2c996-0774-720c-b27a-8e8e3e6b62e3','01a2c996-0776-73f5-9e11-7b8c307a8d15',1);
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
INSERT INTO held_keys VALUES('01a2c996-089a-7139-ab68-1dff0c395e34','commit 8ffb70209efa6fff675eaee454bf05702f013086');
INSERT INTO held_keys VALUES('01a2c996-089a-7139-ab68-1dff0c395e34','first commit 8ffb70209efa6fff675eaee454bf05702f013086');
INSERT INTO held_keys VALUES('01a2c996-089a-7139-ab68-1dff0c395e34','first digest sha256:bb70ed17608701e927513ae87de30ab008eef64da788d359de86f0a3770d4e11');
INSERT INTO held_keys VALUES('01a2c996-089a-7139-ab68-1dff0c395e34','first file 431a5eee264a11c2d674a0f264cad962');
INSERT INTO held_keys VALUES('01a2c996-089a-7139-ab68-1dff0c395e34','first place d66a1e566f9a76128a3e53349f71d7727e4e1c6367ad62018512d5fd88490243');
CREATE TABLE scans (
    org              TEXT NOT NULL,
    repository       TEXT NOT NULL,
    roots            BIGINT NOT NULL,
    scanned_at       TEXT NOT NULL,
    PRIMARY KEY (org, repository)
);
INSERT INTO scans VALUES('default','roots',1,'2026-12-31T00:53:02.852373Z');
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
INSERT INTO trusts VALUES('default','jobs','a4db3d23-c23b-4af8-9438-b299ed02dfe1','https://ci.example.com','{"name":"jobs","org_id":"default","uuid":"a4db3d23-c23b-4af8-9438-b299ed02dfe1","issuer":"https://ci.example.com","audience":"us","claims":{"id":"1"},"permissions":["deployment_write"],"project":"shop","environment":"{environment}","modules":[],"registry_gate":"protect","created_at":"2026-12-31T00:53:02.360120042Z"}');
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
