PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE octl_store (uuid TEXT NOT NULL, schema_version BIGINT NOT NULL);
INSERT INTO octl_store VALUES('535a3669-56a1-49f4-a353-45c0783e8b4d',12);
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
INSERT INTO resource_types VALUES('default','network','{"id":"network","description":"A private network","output_schema":{},"module_contract":{"properties":{"module_params":{"required":["cidr"]}},"type":"object"},"is_developer_accessible":true}','active',1,'2026-12-29T18:48:12.391214Z','{}');
INSERT INTO resource_types VALUES('default','terraform-module','{"id":"terraform-module","output_schema":{},"is_developer_accessible":true}','active',1,'2026-12-29T18:48:12.742222Z','{}');
INSERT INTO resource_types VALUES('default','any','{"id":"any","output_schema":{},"is_developer_accessible":true}','active',1,'2026-12-29T18:48:13.098409Z','{}');
CREATE TABLE module_providers (
    org              TEXT NOT NULL,
    name             TEXT NOT NULL,
    settings         TEXT NOT NULL,
    created_at       TEXT NOT NULL,
    PRIMARY KEY (org, name)
);
INSERT INTO module_providers VALUES('default','aws.europe','{"source":"hashicorp/aws","version_constraint":"~> 6.0","configuration":{"region":"eu-west-1"}}','2026-12-29T18:48:12.754139Z');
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
INSERT INTO modules VALUES('01a2c321-a772-7521-b667-d48d488cb443','default','network','network','{"display_name":"Network","description":"","tags":{"team":"platform"}}','active',3,'01a2c321-a8eb-70f9-b8b2-8923eb3805b5','01a2c321-a77c-7378-98ac-44fe8cdc2637','01a2c321-a8eb-70f9-b8b2-8923eb3805b5',2,'2026-12-29T18:48:12.401965Z','{}','01a2c321-a77c-7378-98ac-44fe8cdc2637','[]');
INSERT INTO modules VALUES('01a2c321-a8c6-76df-9717-b8efeddc0593','default','vpc','terraform-module','{"display_name":"vpc","description":"","tags":{}}','active',3,'01a2c321-a8ce-7228-ade6-23a953a7ba21','01a2c321-a8cd-7344-bf4a-04c92c99ac33','01a2c321-a8ce-7228-ade6-23a953a7ba21',2,'2026-12-29T18:48:12.742222Z','{}','01a2c321-a8cd-7344-bf4a-04c92c99ac33','[]');
INSERT INTO modules VALUES('01a2c321-aa3b-75e0-9bea-613f5d49c067','default','bucket','any','{"display_name":"bucket","description":"","tags":{"für":"alle"}}','active',3,'01a2c321-aa8f-752b-8fd6-0b554bfe902e','01a2c321-aa66-740d-a016-90413eec6b14','01a2c321-aa8f-752b-8fd6-0b554bfe902e',2,'2026-12-29T18:48:13.115624Z','{}','01a2c321-aa66-740d-a016-90413eec6b14','[]');
INSERT INTO modules VALUES('01a2c321-aa4e-7145-b695-c1d83ca2f433','default','retired','any','{"display_name":"retired","description":"","tags":{"für":"alle"}}','archived',2,NULL,NULL,NULL,0,'2026-12-29T18:48:13.134089Z','{"archived_at":"2026-12-29T18:48:13.26235Z","archived_by":"617bacd3-03e7-58ba-9447-05b47802e801","archive_reason":"Unused"}',NULL,'[]');
INSERT INTO modules VALUES('01a2c321-abca-737f-973f-67ddb43a8ced','default','files','terraform-module','{"display_name":"files","description":"","tags":{}}','active',4,'01a2c321-abcd-752a-844d-1a8288d72348','01a2c321-ac04-73b0-a60a-b8f0faa92512','01a2c321-abcd-752a-844d-1a8288d72348',2,'2026-12-29T18:48:13.514215Z','{}','01a2c321-ac04-73b0-a60a-b8f0faa92512','[{"semantic_version":"1.1.0","at":"2026-12-29T18:48:13.598821Z"}]');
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
INSERT INTO catalogue_events VALUES(1,'default','module 01a2c321-aa4e-7145-b695-c1d83ca2f433','module.archived','617bacd3-03e7-58ba-9447-05b47802e801','tester','Unused','2026-12-29T18:48:13.26235Z');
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
    ('superseded', 'history', 'rolled_back', 'withdrawn', 'never_promoted')), source_tag TEXT, package_id TEXT,
    UNIQUE (module_uuid, number)
);
INSERT INTO versions VALUES(1,'01a2c321-a77c-7378-98ac-44fe8cdc2637','01a2c321-a772-7521-b667-d48d488cb443','1.0.0','v1','deprecated',3,'','4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-29T18:48:12.412167Z','superseded',NULL,NULL);
INSERT INTO versions VALUES(2,'01a2c321-a8c7-7202-aa69-37a424cd0c6d','01a2c321-a8c6-76df-9717-b8efeddc0593','1.0.1','managed','defective',2,'','6.0.1','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-29T18:48:12.742222Z',NULL,NULL,NULL);
INSERT INTO versions VALUES(3,'01a2c321-a8cd-7344-bf4a-04c92c99ac33','01a2c321-a8c6-76df-9717-b8efeddc0593','1.0.0','v1','deprecated',3,'','6.0.0','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-29T18:48:12.742222Z','superseded',NULL,NULL);
INSERT INTO versions VALUES(4,'01a2c321-a8ce-7228-ade6-23a953a7ba21','01a2c321-a8c6-76df-9717-b8efeddc0593','1.1.0','managed','default',2,'','6.1.0','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-29T18:48:12.742222Z',NULL,NULL,NULL);
INSERT INTO versions VALUES(5,'01a2c321-a8cf-76e0-9153-6c157b2c120f','01a2c321-a8c6-76df-9717-b8efeddc0593','1.2.0-rc.1','managed','proposed',1,'','','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-29T18:48:12.742222Z',NULL,NULL,NULL);
INSERT INTO versions VALUES(6,'01a2c321-a8d9-7112-99c2-813be1cf0a45','01a2c321-a772-7521-b667-d48d488cb443','1.1.0-rc.1','managed','deprecated',2,'','4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-29T18:48:12.756306Z','never_promoted',NULL,NULL);
INSERT INTO versions VALUES(7,'01a2c321-a8eb-70f9-b8b2-8923eb3805b5','01a2c321-a772-7521-b667-d48d488cb443','1.1.0','managed','default',2,'','4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10','Turns on flow logs.','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-29T18:48:12.773046Z',NULL,NULL,NULL);
INSERT INTO versions VALUES(8,'01a2c321-aa66-740d-a016-90413eec6b14','01a2c321-aa3b-75e0-9bea-613f5d49c067','1.0.0+build','v1','defective',4,'','','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-29T18:48:13.157087Z',NULL,NULL,NULL);
INSERT INTO versions VALUES(9,'01a2c321-aa8f-752b-8fd6-0b554bfe902e','01a2c321-aa3b-75e0-9bea-613f5d49c067','1.0.1','managed','default',2,'','','','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-29T18:48:13.19891Z',NULL,NULL,NULL);
INSERT INTO versions VALUES(10,'01a2c321-abcd-752a-844d-1a8288d72348','01a2c321-abca-737f-973f-67ddb43a8ced','1.0.0','v1','default',4,'sha256:bb70ed17608701e927513ae87de30ab008eef64da788d359de86f0a3770d4e11','452a09eea64356eb74916285e69555bef0977d89','- 1.0.0','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-29T18:48:13.516065Z',NULL,'{"name":"v1.0.0","committed_at":"2026-12-29T18:48:13Z"}','290b0b07cf490c46fe34687ad27b6fdeb079c1bc9536f03499e97a4a85c5157d');
INSERT INTO versions VALUES(11,'01a2c321-ac04-73b0-a60a-b8f0faa92512','01a2c321-abca-737f-973f-67ddb43a8ced','1.1.0','managed','deprecated',3,'sha256:a4e24d34c08f34227f8fd0f4814e6d852c7029d532fad1f81188d32958f8b55e','0f74e3f78540ce6b6ba90b6181527b60a29c3a5b','- 1.1.0','617bacd3-03e7-58ba-9447-05b47802e801','tester','2026-12-29T18:48:13.571184Z','rolled_back','{"name":"v1.1.0","committed_at":"2026-12-29T18:48:13Z"}','9d34c02e7533ac00caa60cc3856d3994909aac47aa4674798f4cf1f8b00090c7');
CREATE TABLE version_contents (
    version_uuid     TEXT NOT NULL PRIMARY KEY REFERENCES versions (uuid),
    content          TEXT NOT NULL
);
INSERT INTO version_contents VALUES('01a2c321-a77c-7378-98ac-44fe8cdc2637','{"module_source":"git::https://example.com/modules.git//network?ref=4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","module_inputs":{},"module_params":{"cidr":{"type":"string"}},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2c321-a8c7-7202-aa69-37a424cd0c6d','{"module_source":"terraform-aws-modules/vpc/aws","module_inputs":{},"module_params":{},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2c321-a8cd-7344-bf4a-04c92c99ac33','{"module_source":"terraform-aws-modules/vpc/aws","module_inputs":{},"module_params":{},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2c321-a8ce-7228-ade6-23a953a7ba21','{"module_source":"terraform-aws-modules/vpc/aws","module_inputs":{},"module_params":{},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2c321-a8cf-76e0-9153-6c157b2c120f','{"module_source":"inline","module_source_code":"output \"id\" { value = \"vpc\" }","module_inputs":{},"module_params":{},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2c321-a8d9-7112-99c2-813be1cf0a45','{"module_source":"git::https://example.com/modules.git//network?ref=4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","module_inputs":{"flow_logs":true},"module_params":{"cidr":{"type":"string"}},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2c321-a8eb-70f9-b8b2-8923eb3805b5','{"module_source":"git::https://example.com/modules.git//network?ref=4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","module_inputs":{"flow_logs":true},"module_params":{"cidr":{"type":"string"}},"provider_mapping":{},"dependencies":{},"coprovisioned":[]}');
INSERT INTO version_contents VALUES('01a2c321-aa66-740d-a016-90413eec6b14','{"module_source":"inline","module_source_code":"# é $${x} \\ ''\n","module_inputs":{"big":18446744073709551615,"half":0.5},"module_params":{},"provider_mapping":{},"dependencies":{"a":{"type":"any"}},"coprovisioned":[{"type":"any"}],"output_schema":{}}');
INSERT INTO version_contents VALUES('01a2c321-aa8f-752b-8fd6-0b554bfe902e','{"module_source":"inline","module_source_code":"# é $${x} \\ ''\n","module_inputs":{"big":18446744073709551615,"half":0.5},"module_params":{},"provider_mapping":{},"dependencies":{"a":{"type":"any"}},"coprovisioned":[{"type":"any"}],"output_schema":{}}');
INSERT INTO version_contents VALUES('01a2c321-abcd-752a-844d-1a8288d72348','{"module_source":"git::https://example.com/files.git?ref=452a09eea64356eb74916285e69555bef0977d89","module_inputs":{},"module_params":{},"provider_mapping":{},"dependencies":{},"coprovisioned":[],"output_schema":{"properties":{},"type":"object"}}');
INSERT INTO version_contents VALUES('01a2c321-ac04-73b0-a60a-b8f0faa92512','{"module_source":"git::https://example.com/files.git?ref=0f74e3f78540ce6b6ba90b6181527b60a29c3a5b","module_inputs":{},"module_params":{},"provider_mapping":{},"dependencies":{},"coprovisioned":[],"output_schema":{"properties":{},"type":"object"}}');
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
INSERT INTO version_events VALUES(1,'01a2c321-a77d-75e4-8135-c1c25877ba17','01a2c321-a772-7521-b667-d48d488cb443','01a2c321-a77c-7378-98ac-44fe8cdc2637',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-29T18:48:12.412167Z');
INSERT INTO version_events VALUES(2,'01a2c321-a77d-75e4-8135-c1c445bb8b85','01a2c321-a772-7521-b667-d48d488cb443','01a2c321-a77c-7378-98ac-44fe8cdc2637','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','First release',NULL,'{"replaced_default_version_uuid":null}','2026-12-29T18:48:12.412167Z');
INSERT INTO version_events VALUES(3,'01a2c321-a8c7-7202-aa69-37a547a4dda3','01a2c321-a8c6-76df-9717-b8efeddc0593','01a2c321-a8c7-7202-aa69-37a424cd0c6d',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,'01a2c321-a8c6-76df-9717-b8f1360cd25c','{}','2026-12-29T18:48:12.742222Z');
INSERT INTO version_events VALUES(4,'01a2c321-a8c7-7202-aa69-37a7e891c691','01a2c321-a8c6-76df-9717-b8efeddc0593','01a2c321-a8c7-7202-aa69-37a424cd0c6d','proposed','defective',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Opens port 22','01a2c321-a8c6-76df-9717-b8f1360cd25c','{"declared":true}','2026-12-29T18:48:12.742222Z');
INSERT INTO version_events VALUES(5,'01a2c321-a8cd-7344-bf4a-04ca1c3a31b9','01a2c321-a8c6-76df-9717-b8efeddc0593','01a2c321-a8cd-7344-bf4a-04c92c99ac33',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,'01a2c321-a8c6-76df-9717-b8f1360cd25c','{}','2026-12-29T18:48:12.742222Z');
INSERT INTO version_events VALUES(6,'01a2c321-a8ce-7228-ade6-23a792f72602','01a2c321-a8c6-76df-9717-b8efeddc0593','01a2c321-a8cd-7344-bf4a-04c92c99ac33','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','CHG-1042','01a2c321-a8c6-76df-9717-b8f1360cd25c','{"declared":true,"replaced_default_version_uuid":null}','2026-12-29T18:48:12.742222Z');
INSERT INTO version_events VALUES(7,'01a2c321-a8ce-7228-ade6-23aacf89e6a0','01a2c321-a8c6-76df-9717-b8efeddc0593','01a2c321-a8ce-7228-ade6-23a953a7ba21',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,'01a2c321-a8c6-76df-9717-b8f1360cd25c','{}','2026-12-29T18:48:12.742222Z');
INSERT INTO version_events VALUES(8,'01a2c321-a8ce-7228-ade6-23acd07b2f27','01a2c321-a8c6-76df-9717-b8efeddc0593','01a2c321-a8cd-7344-bf4a-04c92c99ac33','default','deprecated',3,'617bacd3-03e7-58ba-9447-05b47802e801','tester','CHG-1042','01a2c321-a8c6-76df-9717-b8f1360cd25c','{"declared":true,"replaced_default_version_uuid":"01a2c321-a8cd-7344-bf4a-04c92c99ac33"}','2026-12-29T18:48:12.742222Z');
INSERT INTO version_events VALUES(9,'01a2c321-a8cf-76e0-9153-6c1363068ecd','01a2c321-a8c6-76df-9717-b8efeddc0593','01a2c321-a8ce-7228-ade6-23a953a7ba21','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','CHG-1042','01a2c321-a8c6-76df-9717-b8f1360cd25c','{"declared":true,"replaced_default_version_uuid":"01a2c321-a8cd-7344-bf4a-04c92c99ac33"}','2026-12-29T18:48:12.742222Z');
INSERT INTO version_events VALUES(10,'01a2c321-a8cf-76e0-9153-6c1638f06db3','01a2c321-a8c6-76df-9717-b8efeddc0593','01a2c321-a8cf-76e0-9153-6c157b2c120f',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,'01a2c321-a8c6-76df-9717-b8f1360cd25c','{}','2026-12-29T18:48:12.742222Z');
INSERT INTO version_events VALUES(11,'01a2c321-a8d9-7112-99c2-813c439fe69f','01a2c321-a772-7521-b667-d48d488cb443','01a2c321-a8d9-7112-99c2-813be1cf0a45',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-29T18:48:12.756306Z');
INSERT INTO version_events VALUES(12,'01a2c321-a8e9-72af-977c-1400c854bcec','01a2c321-a772-7521-b667-d48d488cb443','01a2c321-a8d9-7112-99c2-813be1cf0a45','proposed','deprecated',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','The candidate ran in staging for a week','01a2c321-a8e7-758b-9200-3df0a6006493','{}','2026-12-29T18:48:12.773046Z');
INSERT INTO version_events VALUES(13,'01a2c321-a8eb-70f9-b8b2-89246a99f878','01a2c321-a772-7521-b667-d48d488cb443','01a2c321-a8eb-70f9-b8b2-8923eb3805b5',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,'01a2c321-a8e7-758b-9200-3df0a6006493','{}','2026-12-29T18:48:12.773046Z');
INSERT INTO version_events VALUES(14,'01a2c321-a8ff-73a1-b8cb-69deb8c2cc17','01a2c321-a772-7521-b667-d48d488cb443','01a2c321-a77c-7378-98ac-44fe8cdc2637','default','deprecated',3,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Approved for all environments','01a2c321-a8ff-73a1-b8cb-69dd1e0d221f','{"replaced_default_version_uuid":"01a2c321-a77c-7378-98ac-44fe8cdc2637"}','2026-12-29T18:48:12.799143Z');
INSERT INTO version_events VALUES(15,'01a2c321-a8ff-73a1-b8cb-69e0c134371f','01a2c321-a772-7521-b667-d48d488cb443','01a2c321-a8eb-70f9-b8b2-8923eb3805b5','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Approved for all environments','01a2c321-a8ff-73a1-b8cb-69dd1e0d221f','{"replaced_default_version_uuid":"01a2c321-a77c-7378-98ac-44fe8cdc2637"}','2026-12-29T18:48:12.799143Z');
INSERT INTO version_events VALUES(16,'01a2c321-aa66-740d-a016-9042eeb0c274','01a2c321-aa3b-75e0-9bea-613f5d49c067','01a2c321-aa66-740d-a016-90413eec6b14',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-29T18:48:13.157087Z');
INSERT INTO version_events VALUES(17,'01a2c321-aa7b-77eb-b59b-3297efafbe0e','01a2c321-aa3b-75e0-9bea-613f5d49c067','01a2c321-aa66-740d-a016-90413eec6b14','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Ready',NULL,'{"replaced_default_version_uuid":null}','2026-12-29T18:48:13.17796Z');
INSERT INTO version_events VALUES(18,'01a2c321-aa90-75b6-9705-6069409f426f','01a2c321-aa3b-75e0-9bea-613f5d49c067','01a2c321-aa8f-752b-8fd6-0b554bfe902e',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-29T18:48:13.19891Z');
INSERT INTO version_events VALUES(19,'01a2c321-aaa5-734c-b6a9-4efc3606743c','01a2c321-aa3b-75e0-9bea-613f5d49c067','01a2c321-aa66-740d-a016-90413eec6b14','default','deprecated',3,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Ready',NULL,'{"replaced_default_version_uuid":"01a2c321-aa66-740d-a016-90413eec6b14"}','2026-12-29T18:48:13.219217Z');
INSERT INTO version_events VALUES(20,'01a2c321-aaa5-734c-b6a9-4efe41a65d4e','01a2c321-aa3b-75e0-9bea-613f5d49c067','01a2c321-aa8f-752b-8fd6-0b554bfe902e','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Ready',NULL,'{"replaced_default_version_uuid":"01a2c321-aa66-740d-a016-90413eec6b14"}','2026-12-29T18:48:13.219217Z');
INSERT INTO version_events VALUES(21,'01a2c321-aaba-760f-a2c9-736a7423f5a2','01a2c321-aa3b-75e0-9bea-613f5d49c067','01a2c321-aa66-740d-a016-90413eec6b14','deprecated','defective',4,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Leaks',NULL,'{}','2026-12-29T18:48:13.241227Z');
INSERT INTO version_events VALUES(22,'01a2c321-abcd-752a-844d-1a83310343b1','01a2c321-abca-737f-973f-67ddb43a8ced','01a2c321-abcd-752a-844d-1a8288d72348',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-29T18:48:13.516065Z');
INSERT INTO version_events VALUES(23,'01a2c321-abce-7296-8694-4c5615baa356','01a2c321-abca-737f-973f-67ddb43a8ced','01a2c321-abcd-752a-844d-1a8288d72348','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Next',NULL,'{"replaced_default_version_uuid":null}','2026-12-29T18:48:13.516065Z');
INSERT INTO version_events VALUES(24,'01a2c321-ac04-73b0-a60a-b8f195b46ddf','01a2c321-abca-737f-973f-67ddb43a8ced','01a2c321-ac04-73b0-a60a-b8f0faa92512',NULL,'proposed',1,'617bacd3-03e7-58ba-9447-05b47802e801','tester',NULL,NULL,'{}','2026-12-29T18:48:13.571184Z');
INSERT INTO version_events VALUES(25,'01a2c321-ac05-756b-9ad6-b79246a08e62','01a2c321-abca-737f-973f-67ddb43a8ced','01a2c321-abcd-752a-844d-1a8288d72348','default','deprecated',3,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Next',NULL,'{"replaced_default_version_uuid":"01a2c321-abcd-752a-844d-1a8288d72348"}','2026-12-29T18:48:13.571184Z');
INSERT INTO version_events VALUES(26,'01a2c321-ac05-756b-9ad6-b7944e645de2','01a2c321-abca-737f-973f-67ddb43a8ced','01a2c321-ac04-73b0-a60a-b8f0faa92512','proposed','default',2,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Next',NULL,'{"replaced_default_version_uuid":"01a2c321-abcd-752a-844d-1a8288d72348"}','2026-12-29T18:48:13.571184Z');
INSERT INTO version_events VALUES(27,'01a2c321-ac1f-73d1-9321-0cb65183430d','01a2c321-abca-737f-973f-67ddb43a8ced','01a2c321-ac04-73b0-a60a-b8f0faa92512','default','deprecated',3,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Slow','01a2c321-ac1f-73d1-9321-0cb57fa270c7','{"replaced_default_version_uuid":"01a2c321-ac04-73b0-a60a-b8f0faa92512"}','2026-12-29T18:48:13.598821Z');
INSERT INTO version_events VALUES(28,'01a2c321-ac1f-73d1-9321-0cb863a3e2f1','01a2c321-abca-737f-973f-67ddb43a8ced','01a2c321-abcd-752a-844d-1a8288d72348','deprecated','default',4,'617bacd3-03e7-58ba-9447-05b47802e801','tester','Slow','01a2c321-ac1f-73d1-9321-0cb57fa270c7','{"replaced_default_version_uuid":"01a2c321-ac04-73b0-a60a-b8f0faa92512"}','2026-12-29T18:48:13.598821Z');
CREATE TABLE receipts (
    org              TEXT NOT NULL,
    scope            TEXT NOT NULL,
    idempotency_key  TEXT NOT NULL,
    fingerprint      TEXT NOT NULL,
    response         TEXT NOT NULL,
    created_at       TEXT NOT NULL,
    PRIMARY KEY (org, scope, idempotency_key)
);
INSERT INTO receipts VALUES('default','create module network','70ea814c-9086-46c0-be8c-dc2c7ed15b6d','e2b2847fc01594a708725efe0c8e0c0823e85261b4e088afc6b4d715b2b0d15c','{"org_id":"default","uuid":"01a2c321-a772-7521-b667-d48d488cb443","slug":"network","display_name":"Network","description":"","tags":{"team":"platform"},"resource_type":"network","status":"active","resource_version":1,"managed_default_generation":0,"created_at":"2026-12-29T18:48:12.401965Z"}','2026-12-29T18:48:12.401965Z');
INSERT INTO receipts VALUES('default','launch network','748f4cc24bce4907dd63c36a8c0f345eaf6e9dc5215d9bc9625db52c235aa985','748f4cc24bce4907dd63c36a8c0f345eaf6e9dc5215d9bc9625db52c235aa985','{"org_id":"default","module_uuid":"01a2c321-a772-7521-b667-d48d488cb443","module_slug":"network","uuid":"01a2c321-a77c-7378-98ac-44fe8cdc2637","semantic_version":"1.0.0","opaque_version_id":"1.0.0","migration_generation":"v1","lifecycle_status":"default","verification_status":"unverified","artifact_digest":"","source_revision":"4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-29T18:48:12.412167Z"}','2026-12-29T18:48:12.412167Z');
INSERT INTO receipts VALUES('default','deploy 01a2c321-a76e-7161-8bc2-acf8808df764','80fea03b-a966-4eeb-b19d-94ff44b8cb32','586b4e694bcb54e80331e2a7ae11683ab6e4b949b20774b2cd2c46b35513b939','{"id":"01a2c321-a7a2-7642-920e-0ae81a145ede"}','2026-12-29T18:48:12.449947Z');
INSERT INTO receipts VALUES('default','releases vpc','ed975ae7-4e11-4012-aac4-21c7711698c5','1e07faf297c42c33fd99fc5d70882ac325881860313cc5a7771576b08c361304','{"correlation_id":"01a2c321-a8c6-76df-9717-b8f1360cd25c","published":{"1.0.0":"01a2c321-a8cd-7344-bf4a-04c92c99ac33","1.0.1":"01a2c321-a8c7-7202-aa69-37a424cd0c6d","1.1.0":"01a2c321-a8ce-7228-ade6-23a953a7ba21","1.2.0-rc.1":"01a2c321-a8cf-76e0-9153-6c157b2c120f"},"position":10}','2026-12-29T18:48:12.742222Z');
INSERT INTO receipts VALUES('default','supersede network','9d4797f30a9f211d1add37b1bae4fa76cd396dff85c4fc41879f2a8d77b28c3c','6b67b8327b0eac84a962e70b3f3989db1b604aa70237ebc46050bf4c036eda53','{"org_id":"default","module_uuid":"01a2c321-a772-7521-b667-d48d488cb443","module_slug":"network","uuid":"01a2c321-a8d9-7112-99c2-813be1cf0a45","semantic_version":"1.1.0-rc.1","opaque_version_id":"1.1.0-rc.1","migration_generation":"managed","lifecycle_status":"proposed","verification_status":"unverified","artifact_digest":"","source_revision":"4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","resource_version":1,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-29T18:48:12.756306Z"}','2026-12-29T18:48:12.756306Z');
INSERT INTO receipts VALUES('default','support network','78aa4ebb-5c2b-4c4b-a7cc-09495960825c','d3c0b2659d0b1181230cbd1fa11b3ba1828f6ba1a0b41685089a4ab135673991','{"module_id":"network","line":"1.0","until":"2099-03-31","head":"1.0.0","reason":"Payments moves after its audit","actor_name":"tester","updated_at":"2026-12-29T18:48:12.763533Z"}','2026-12-29T18:48:12.763533Z');
INSERT INTO receipts VALUES('default','pin 01a2c321-a76e-7161-8bc2-acf8808df764 01a2c321-a772-7521-b667-d48d488cb443','69bba3d7-8235-47da-affe-69914e971094','b29fe80b376e268cd06f5f4b4ac8aee10c497e731cb899291c31455fa2b23f2a','{"id":"01a2c321-a8e1-772c-ad77-76324c7a54df","org_id":"default","project_uuid":"01a2c321-a762-7600-ae6a-5dfc3e26d403","project_id":"shop","environment_uuid":"01a2c321-a76e-7161-8bc2-acf8808df764","environment_id":"europe","module_uuid":"01a2c321-a772-7521-b667-d48d488cb443","version_uuid":"01a2c321-a77c-7378-98ac-44fe8cdc2637","status":"active","resource_version":1,"activation_event_id":"01a2c321-a8e1-772c-ad77-76331af8502c","created_by":"617bacd3-03e7-58ba-9447-05b47802e801","created_at":"2026-12-29T18:48:12.768704Z","updated_at":"2026-12-29T18:48:12.768704Z"}','2026-12-29T18:48:12.768704Z');
INSERT INTO receipts VALUES('default','graduate network 01a2c321-a8d9-7112-99c2-813be1cf0a45','3de41fc06d1f5fd063047a7bd8d3d04ffb6247581b2458740f0a67d3ee6bd946','3de41fc06d1f5fd063047a7bd8d3d04ffb6247581b2458740f0a67d3ee6bd946','{"prerelease":{"org_id":"default","module_uuid":"01a2c321-a772-7521-b667-d48d488cb443","module_slug":"network","uuid":"01a2c321-a8d9-7112-99c2-813be1cf0a45","semantic_version":"1.1.0-rc.1","opaque_version_id":"1.1.0-rc.1","migration_generation":"managed","lifecycle_status":"deprecated","verification_status":"unverified","artifact_digest":"","source_revision":"4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-29T18:48:12.756306Z","deprecation_cause":"never_promoted"},"stable":{"org_id":"default","module_uuid":"01a2c321-a772-7521-b667-d48d488cb443","module_slug":"network","uuid":"01a2c321-a8eb-70f9-b8b2-8923eb3805b5","semantic_version":"1.1.0","opaque_version_id":"1.1.0","migration_generation":"managed","lifecycle_status":"proposed","verification_status":"unverified","artifact_digest":"","source_revision":"4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","release_notes":"Turns on flow logs.","resource_version":1,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-29T18:48:12.773046Z"},"correlation_id":"01a2c321-a8e7-758b-9200-3df0a6006493"}','2026-12-29T18:48:12.773046Z');
INSERT INTO receipts VALUES('default','note 01a2c321-a8e1-772c-ad77-76324c7a54df 617bacd3-03e7-58ba-9447-05b47802e801','74f27ba3614103e8cbe092f276d3acc3c123d6074192c39d172e08f6b2e29e98','e3a7ef9ca7b45d3c8286c589017b37a7ca8361606da069828178356cf4be37ad','{"sequence":2,"id":"01a2c321-a8f4-7538-b136-b48c9becb4cc","pin_id":"01a2c321-a8e1-772c-ad77-76324c7a54df","revision":2,"event_type":"note_added","from_status":"active","to_status":"active","activation_event_id":"01a2c321-a8e1-772c-ad77-76331af8502c","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","actor_type":"user","note":"The freeze now lasts until February","created_at":"2026-12-29T18:48:12.788089Z"}','2026-12-29T18:48:12.788089Z');
INSERT INTO receipts VALUES('default','bulk pin 01a2c321-a772-7521-b667-d48d488cb443','782ddb3cfa8f7e4e112f2db777ec42bbb250b325172c280b63f10b11ea13923d','aead4b73885ae69719ccd64e0223df8b0a23ddee3ff815d710eba0e58b6a9f04','{"operation_id":"01a2c321-a8fd-754a-88ff-6f207f3d6d97","action":"pin","pins":[{"id":"01a2c321-a8e1-772c-ad77-76324c7a54df","org_id":"default","project_uuid":"01a2c321-a762-7600-ae6a-5dfc3e26d403","project_id":"shop","environment_uuid":"01a2c321-a76e-7161-8bc2-acf8808df764","environment_id":"europe","module_uuid":"01a2c321-a772-7521-b667-d48d488cb443","version_uuid":"01a2c321-a77c-7378-98ac-44fe8cdc2637","status":"active","resource_version":1,"activation_event_id":"01a2c321-a8e1-772c-ad77-76331af8502c","created_by":"617bacd3-03e7-58ba-9447-05b47802e801","created_at":"2026-12-29T18:48:12.768704Z","updated_at":"2026-12-29T18:48:12.768704Z"}]}','2026-12-29T18:48:12.796441Z');
INSERT INTO receipts VALUES('default','transaction','2c4fba56b13733412e7b56c58d301e2357ae2256f4d7ae5f48e3602317f1417d','2c4fba56b13733412e7b56c58d301e2357ae2256f4d7ae5f48e3602317f1417d','{"correlation_id":"01a2c321-a8ff-73a1-b8cb-69dd1e0d221f","versions":[{"org_id":"default","module_uuid":"01a2c321-a772-7521-b667-d48d488cb443","module_slug":"network","uuid":"01a2c321-a8eb-70f9-b8b2-8923eb3805b5","semantic_version":"1.1.0","opaque_version_id":"1.1.0","migration_generation":"managed","lifecycle_status":"default","verification_status":"unverified","artifact_digest":"","source_revision":"4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10","release_notes":"Turns on flow logs.","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-29T18:48:12.773046Z"}]}','2026-12-29T18:48:12.799143Z');
INSERT INTO receipts VALUES('default','create module bucket','577d9f48-8475-4345-84ed-b56e956952d8','cc300ae1673b1cbd97912bd2b27099a1c1603bb8bfc8321f4f62142aa5ea3e37','{"org_id":"default","uuid":"01a2c321-aa3b-75e0-9bea-613f5d49c067","slug":"bucket","display_name":"bucket","description":"","tags":{"für":"alle"},"resource_type":"any","status":"active","resource_version":1,"managed_default_generation":0,"created_at":"2026-12-29T18:48:13.115624Z"}','2026-12-29T18:48:13.115624Z');
INSERT INTO receipts VALUES('default','create module retired','465483a7-4523-479b-8a3d-a7ecd757dd68','eeedb19f3338c780176849668ceeded509315c9b29e5c72cb9d23e2d4f6acec1','{"org_id":"default","uuid":"01a2c321-aa4e-7145-b695-c1d83ca2f433","slug":"retired","display_name":"retired","description":"","tags":{"für":"alle"},"resource_type":"any","status":"active","resource_version":1,"managed_default_generation":0,"created_at":"2026-12-29T18:48:13.134089Z"}','2026-12-29T18:48:13.134089Z');
INSERT INTO receipts VALUES('default','publish bucket','c4322d5e-c450-48d4-ae8c-79e098bd42af','f165c05d33274e56e0a26596b5c5d5f7b864803e7ec8c3234df0f4db80ef202a','{"org_id":"default","module_uuid":"01a2c321-aa3b-75e0-9bea-613f5d49c067","module_slug":"bucket","uuid":"01a2c321-aa66-740d-a016-90413eec6b14","semantic_version":"1.0.0+build","opaque_version_id":"1.0.0+build","migration_generation":"managed","lifecycle_status":"proposed","verification_status":"unverified","artifact_digest":"","source_revision":"","resource_version":1,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-29T18:48:13.157087Z"}','2026-12-29T18:48:13.157087Z');
INSERT INTO receipts VALUES('default','promote bucket 1.0.0+build','d88b8285-4118-4457-8c01-3368b20908cb','77f01262b9de2a10907bd98ead54d4b6b33da5fe1d5a03e4d0f39eae2dad3f92','{"org_id":"default","module_uuid":"01a2c321-aa3b-75e0-9bea-613f5d49c067","module_slug":"bucket","uuid":"01a2c321-aa66-740d-a016-90413eec6b14","semantic_version":"1.0.0+build","opaque_version_id":"1.0.0+build","migration_generation":"v1","lifecycle_status":"default","verification_status":"unverified","artifact_digest":"","source_revision":"","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-29T18:48:13.157087Z"}','2026-12-29T18:48:13.17796Z');
INSERT INTO receipts VALUES('default','publish bucket','6883c10e-71da-4f0b-9eae-9723b99d0cc4','9cf6ba84cf686f308b8361259a2ef19ea17aeb568bcd16bc146cf0795bb94332','{"org_id":"default","module_uuid":"01a2c321-aa3b-75e0-9bea-613f5d49c067","module_slug":"bucket","uuid":"01a2c321-aa8f-752b-8fd6-0b554bfe902e","semantic_version":"1.0.1","opaque_version_id":"1.0.1","migration_generation":"managed","lifecycle_status":"proposed","verification_status":"unverified","artifact_digest":"","source_revision":"","resource_version":1,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-29T18:48:13.19891Z"}','2026-12-29T18:48:13.19891Z');
INSERT INTO receipts VALUES('default','promote bucket 1.0.1','bab33343-bd86-43b2-8b0b-52e6ff97165e','77f01262b9de2a10907bd98ead54d4b6b33da5fe1d5a03e4d0f39eae2dad3f92','{"org_id":"default","module_uuid":"01a2c321-aa3b-75e0-9bea-613f5d49c067","module_slug":"bucket","uuid":"01a2c321-aa8f-752b-8fd6-0b554bfe902e","semantic_version":"1.0.1","opaque_version_id":"1.0.1","migration_generation":"managed","lifecycle_status":"default","verification_status":"unverified","artifact_digest":"","source_revision":"","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-29T18:48:13.19891Z"}','2026-12-29T18:48:13.219217Z');
INSERT INTO receipts VALUES('default','mark-defective bucket 1.0.0+build','7399b20a-f39c-494c-94a9-9f6d02a75c20','3d6d4a02c4a8508e3dfdc71a1359377fb827d94e632da4a1310870a63e08c237','{"org_id":"default","module_uuid":"01a2c321-aa3b-75e0-9bea-613f5d49c067","module_slug":"bucket","uuid":"01a2c321-aa66-740d-a016-90413eec6b14","semantic_version":"1.0.0+build","opaque_version_id":"1.0.0+build","migration_generation":"v1","lifecycle_status":"defective","verification_status":"unverified","artifact_digest":"","source_revision":"","resource_version":4,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-29T18:48:13.157087Z"}','2026-12-29T18:48:13.241227Z');
INSERT INTO receipts VALUES('default','archive module retired','archive-retired','43e555df2442d5396889f57da13379ffb3a46b1d5a1087da68a6c02bc82efb30','{"org_id":"default","uuid":"01a2c321-aa4e-7145-b695-c1d83ca2f433","slug":"retired","display_name":"retired","description":"","tags":{"für":"alle"},"resource_type":"any","status":"archived","resource_version":2,"managed_default_generation":0,"created_at":"2026-12-29T18:48:13.134089Z","archived_at":"2026-12-29T18:48:13.26235Z","archived_by":"617bacd3-03e7-58ba-9447-05b47802e801","archive_reason":"Unused"}','2026-12-29T18:48:13.26235Z');
INSERT INTO receipts VALUES('default','deploy 01a2c321-ab0c-77d2-9e96-8a9866be7b68','c424b304-9a44-464b-983f-1bbb79b46d18','9f70c89eb91e0d74e27b7937758557e45aec6a25fa51c9f44a4b3b6d63c6782f','{"id":"01a2c321-ab1f-74b0-b3a6-7e4d1d6d2b2f"}','2026-12-29T18:48:13.343458Z');
INSERT INTO receipts VALUES('default','support bucket','04b2bac5-ace7-4cc0-be0d-e97cb1d4ab6d','eb76f5a64ab35a1d2f7384408b5d1fea10d22026d8ab9abe3aaa99b988f80be7','{"module_id":"bucket","line":"1.0","head":"1.0.1","reason":"Audit","actor_name":"tester","updated_at":"2026-12-29T18:48:13.406638Z"}','2026-12-29T18:48:13.406638Z');
INSERT INTO receipts VALUES('default','create module files','0939328a-b37d-41d9-bd9c-8787b8ce5b0c','5da93a637bd465f5fafd9adecfb584b58e2186469de07e63f21d4e7b3bfba397','{"org_id":"default","uuid":"01a2c321-abca-737f-973f-67ddb43a8ced","slug":"files","display_name":"files","description":"","tags":{},"resource_type":"terraform-module","status":"active","resource_version":1,"managed_default_generation":0,"created_at":"2026-12-29T18:48:13.514215Z"}','2026-12-29T18:48:13.514215Z');
INSERT INTO receipts VALUES('default','launch files','57c8088e52af0779486f70ec8812abe95e15bd53337c8d431fe50ef8bca32614','7418f30f0e119d40ce19c7c870ce9c74f715cfd255e437a9056354688cb35a19','{"org_id":"default","module_uuid":"01a2c321-abca-737f-973f-67ddb43a8ced","module_slug":"files","uuid":"01a2c321-abcd-752a-844d-1a8288d72348","semantic_version":"1.0.0","opaque_version_id":"1.0.0","migration_generation":"v1","lifecycle_status":"default","verification_status":"unverified","artifact_digest":"sha256:bb70ed17608701e927513ae87de30ab008eef64da788d359de86f0a3770d4e11","source_revision":"452a09eea64356eb74916285e69555bef0977d89","release_notes":"- 1.0.0","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-29T18:48:13.516065Z","source_tag":{"name":"v1.0.0","committed_at":"2026-12-29T18:48:13Z"},"package_id":"290b0b07cf490c46fe34687ad27b6fdeb079c1bc9536f03499e97a4a85c5157d"}','2026-12-29T18:48:13.516065Z');
INSERT INTO receipts VALUES('default','launch files','6327c84240685249202e3e0c5c06e452c3007fbac6b6ecc257b4afb9fb5d419e','402b4bfe0296dcdb2085d3e832aa25ed287e2aaae35d16a1a1021acec6d5d10f','{"org_id":"default","module_uuid":"01a2c321-abca-737f-973f-67ddb43a8ced","module_slug":"files","uuid":"01a2c321-ac04-73b0-a60a-b8f0faa92512","semantic_version":"1.1.0","opaque_version_id":"1.1.0","migration_generation":"managed","lifecycle_status":"default","verification_status":"unverified","artifact_digest":"sha256:a4e24d34c08f34227f8fd0f4814e6d852c7029d532fad1f81188d32958f8b55e","source_revision":"0f74e3f78540ce6b6ba90b6181527b60a29c3a5b","release_notes":"- 1.1.0","resource_version":2,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-29T18:48:13.571184Z","source_tag":{"name":"v1.1.0","committed_at":"2026-12-29T18:48:13Z"},"package_id":"9d34c02e7533ac00caa60cc3856d3994909aac47aa4674798f4cf1f8b00090c7"}','2026-12-29T18:48:13.571184Z');
INSERT INTO receipts VALUES('default','rollback files','b4a2160c-739a-447c-b409-249eb643d523','89ef39bdb4eaf8005aa19e66ae0cbe55f900aba0dc32c5b2c087b54954cbb16f','{"correlation_id":"01a2c321-ac1f-73d1-9321-0cb57fa270c7","versions":[{"org_id":"default","module_uuid":"01a2c321-abca-737f-973f-67ddb43a8ced","module_slug":"files","uuid":"01a2c321-ac04-73b0-a60a-b8f0faa92512","semantic_version":"1.1.0","opaque_version_id":"1.1.0","migration_generation":"managed","lifecycle_status":"deprecated","verification_status":"unverified","artifact_digest":"sha256:a4e24d34c08f34227f8fd0f4814e6d852c7029d532fad1f81188d32958f8b55e","source_revision":"0f74e3f78540ce6b6ba90b6181527b60a29c3a5b","release_notes":"- 1.1.0","resource_version":3,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-29T18:48:13.571184Z","deprecation_cause":"rolled_back","source_tag":{"name":"v1.1.0","committed_at":"2026-12-29T18:48:13Z"},"package_id":"9d34c02e7533ac00caa60cc3856d3994909aac47aa4674798f4cf1f8b00090c7"},{"org_id":"default","module_uuid":"01a2c321-abca-737f-973f-67ddb43a8ced","module_slug":"files","uuid":"01a2c321-abcd-752a-844d-1a8288d72348","semantic_version":"1.0.0","opaque_version_id":"1.0.0","migration_generation":"v1","lifecycle_status":"default","verification_status":"unverified","artifact_digest":"sha256:bb70ed17608701e927513ae87de30ab008eef64da788d359de86f0a3770d4e11","source_revision":"452a09eea64356eb74916285e69555bef0977d89","release_notes":"- 1.0.0","resource_version":4,"published_by":"617bacd3-03e7-58ba-9447-05b47802e801","published_by_name":"tester","created_at":"2026-12-29T18:48:13.516065Z","source_tag":{"name":"v1.0.0","committed_at":"2026-12-29T18:48:13Z"},"package_id":"290b0b07cf490c46fe34687ad27b6fdeb079c1bc9536f03499e97a4a85c5157d"}]}','2026-12-29T18:48:13.598821Z');
INSERT INTO receipts VALUES('default','deploy 01a2c321-acbf-722e-9864-9897efacd35e','0a64c509-e969-4cce-a9da-d61bfecc7870','ef08e91cb8cefca1eebd834fba8d637671e9a29b51069049c1890337ed06d7cb','{"id":"01a2c321-acc0-75e0-ac68-21d1a86c9d9e"}','2026-12-29T18:48:13.760368Z');
INSERT INTO receipts VALUES('default','deploy 01a2c321-acbf-722e-9864-9897efacd35e','61a96da6-e909-4280-a57f-015b5e1819a9','b34c03c18dea95c8774a9fd1d6007ffb6919208fb39bc4af1e3b8a13524591dc','{"id":"01a2c321-ad0a-7447-8eaf-0b0931f1830a"}','2026-12-29T18:48:13.834029Z');
INSERT INTO receipts VALUES('default','deploy 01a2c321-ae6a-7019-86ef-42c618528163','68f1d780-4af9-4668-952d-640d73755b26','019d7806b6bfa78bd7c2119df16c45714c5b15b17babc02c3a2a6fa04a5f5187','{"id":"01a2c321-ae6b-714f-a9c4-6c2e9ece843b"}','2026-12-29T18:48:14.186907Z');
CREATE TABLE tokens (
    org              TEXT NOT NULL,
    name             TEXT NOT NULL,
    secret_hash      TEXT NOT NULL UNIQUE,
    actor            TEXT NOT NULL,
    created_at       TEXT NOT NULL, expires_at TEXT, last_used_at TEXT, overlap_until TEXT, previous_hash TEXT, grants TEXT NOT NULL DEFAULT '[]', sign_in TEXT, discard_at BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (org, name)
);
INSERT INTO tokens VALUES('default','scoped','67c0cb7c4929fc52017809c6fc68102dbefcd91a616baeff133a389170c29418','4cced276-937b-469a-b0a3-236e20eae2a1','2026-12-29T18:48:13.364854Z','2027-03-29T18:48:13.386668Z',NULL,'2026-12-29T19:48:13.386679Z','d6cb6f50a126b34111297a83dc5f7fb869606d98880652c6affd4da98139452c','[{"permissions":["deployment_write"],"scope":{"name":"shop","project_uuid":"01a2c321-a762-7600-ae6a-5dfc3e26d403"},"registry_gate":"enforce"}]',NULL,0);
INSERT INTO tokens VALUES('default','owner','865981e91a8e1c06a0f10bf6a68e4e5c00f6789c859bd5def3c37caea48a276b','496a855d-7d54-49f6-8f33-12899074cde1','2026-12-29T18:48:13.423612Z',NULL,NULL,NULL,NULL,'[{"permissions":["*"],"scope":null,"registry_gate":"protect","modules":["net*"]}]',NULL,0);
INSERT INTO tokens VALUES('default','reader','72b3adfd2930a2b6356e8b110bcde77d0d3f9ac0c9a67f2584f71bccf97a1c52','25dcee17-0bbf-4180-8a35-01bd14d39b03','2026-12-29T18:48:14.469716Z',NULL,NULL,NULL,NULL,'[{"permissions":["module.read"],"scope":null,"registry_gate":"protect"}]',NULL,0);
CREATE TABLE projects (
    org              TEXT NOT NULL,
    id               TEXT NOT NULL,
    record           TEXT NOT NULL,
    PRIMARY KEY (org, id)
);
INSERT INTO projects VALUES('default','shop','{"id":"shop","uuid":"01a2c321-a762-7600-ae6a-5dfc3e26d403","display_name":"Web shop","status":"active","created_at":"2026-12-29T18:48:12.386623Z","updated_at":"2026-12-29T18:48:12.386623Z"}');
INSERT INTO projects VALUES('default','live','{"id":"live","uuid":"01a2c321-acbd-7421-9f73-09b3ec413acb","display_name":"live","status":"active","created_at":"2026-12-29T18:48:13.757753Z","updated_at":"2026-12-29T18:48:13.757753Z"}');
INSERT INTO projects VALUES('default','hosted','{"id":"hosted","uuid":"01a2c321-ae68-7663-bc56-4fd98c4ea717","display_name":"hosted","status":"active","created_at":"2026-12-29T18:48:14.184615Z","updated_at":"2026-12-29T18:48:14.184615Z"}');
CREATE TABLE environment_types (
    org              TEXT NOT NULL,
    id               TEXT NOT NULL,
    record           TEXT NOT NULL,
    PRIMARY KEY (org, id)
);
INSERT INTO environment_types VALUES('default','production','{"id":"production","uuid":"01a2c321-a764-75a2-b80e-2f8d0ac5c316","display_name":"production","is_production":true,"created_at":"2026-12-29T18:48:12.388443Z"}');
INSERT INTO environment_types VALUES('default','prod','{"id":"prod","uuid":"01a2c321-acbf-722e-9864-9896d7aa8913","display_name":"prod","is_production":true,"created_at":"2026-12-29T18:48:13.759055Z"}');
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
INSERT INTO environments VALUES('01a2c321-a76e-7161-8bc2-acf8808df764','default','shop','europe','production','{"id":"europe","uuid":"01a2c321-a76e-7161-8bc2-acf8808df764","project_id":"shop","project_uuid":"01a2c321-a762-7600-ae6a-5dfc3e26d403","env_type_id":"production","display_name":"europe","labels":{},"status":"active","created_at":"2026-12-29T18:48:12.397921Z","updated_at":"2026-12-29T18:48:12.397921Z"}',NULL,'01a2c321-a7a2-7642-920e-0ae81a145ede','2026-12-29T18:48:12.449947Z',NULL,NULL,1);
INSERT INTO environments VALUES('01a2c321-ab0c-77d2-9e96-8a9866be7b68','default','shop','asia','production','{"id":"asia","uuid":"01a2c321-ab0c-77d2-9e96-8a9866be7b68","project_id":"shop","project_uuid":"01a2c321-a762-7600-ae6a-5dfc3e26d403","env_type_id":"production","display_name":"asia","labels":{},"status":"active","created_at":"2026-12-29T18:48:13.324307Z","updated_at":"2026-12-29T18:48:13.324307Z"}',NULL,NULL,NULL,NULL,NULL,-1);
INSERT INTO environments VALUES('01a2c321-acbf-722e-9864-9897efacd35e','default','live','prod','prod','{"id":"prod","uuid":"01a2c321-acbf-722e-9864-9897efacd35e","project_id":"live","project_uuid":"01a2c321-acbd-7421-9f73-09b3ec413acb","env_type_id":"prod","display_name":"prod","labels":{},"status":"active","created_at":"2026-12-29T18:48:13.759566Z","updated_at":"2026-12-29T18:48:13.759566Z"}',NULL,'01a2c321-ad0a-7447-8eaf-0b0931f1830a','2026-12-29T18:48:13.834029Z','{"repository":"","root":"live/prod","workspace":"default","state":{"lineage":"8c3c0e3e-89c4-1526-6a74-df3eeed28c5a","is_empty":false}}','8c3c0e3e-89c4-1526-6a74-df3eeed28c5a',-1);
INSERT INTO environments VALUES('01a2c321-ae6a-7019-86ef-42c618528163','default','hosted','prod','prod','{"id":"prod","uuid":"01a2c321-ae6a-7019-86ef-42c618528163","project_id":"hosted","project_uuid":"01a2c321-ae68-7663-bc56-4fd98c4ea717","env_type_id":"prod","display_name":"prod","labels":{},"status":"active","created_at":"2026-12-29T18:48:14.18617Z","updated_at":"2026-12-29T18:48:14.18617Z"}',NULL,'01a2c321-ae6b-714f-a9c4-6c2e9ece843b','2026-12-29T18:48:14.186907Z',NULL,NULL,-1);
CREATE TABLE deployments (
    sequence         INTEGER PRIMARY KEY,
    id               TEXT NOT NULL UNIQUE,
    environment_uuid TEXT NOT NULL REFERENCES environments (uuid),
    record           TEXT NOT NULL
);
INSERT INTO deployments VALUES(1,'01a2c321-a7a2-7642-920e-0ae81a145ede','01a2c321-a76e-7161-8bc2-acf8808df764','{"id":"01a2c321-a7a2-7642-920e-0ae81a145ede","project_id":"shop","environment_id":"europe","environment_uuid":"01a2c321-a76e-7161-8bc2-acf8808df764","status":"succeeded","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","created_at":"2026-12-29T18:48:12.449947Z","modules":[{"module_id":"network","semantic_version":"1.0.0","module_uuid":"01a2c321-a772-7521-b667-d48d488cb443","version_uuid":"01a2c321-a77c-7378-98ac-44fe8cdc2637"}]}');
INSERT INTO deployments VALUES(2,'01a2c321-ab1f-74b0-b3a6-7e4d1d6d2b2f','01a2c321-ab0c-77d2-9e96-8a9866be7b68','{"id":"01a2c321-ab1f-74b0-b3a6-7e4d1d6d2b2f","project_id":"shop","environment_id":"asia","environment_uuid":"01a2c321-ab0c-77d2-9e96-8a9866be7b68","status":"failed","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","created_at":"2026-12-29T18:48:13.343458Z","modules":[]}');
INSERT INTO deployments VALUES(3,'01a2c321-acc0-75e0-ac68-21d1a86c9d9e','01a2c321-acbf-722e-9864-9897efacd35e','{"id":"01a2c321-acc0-75e0-ac68-21d1a86c9d9e","project_id":"live","environment_id":"prod","environment_uuid":"01a2c321-acbf-722e-9864-9897efacd35e","status":"started","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","created_at":"2026-12-29T18:48:13.760368Z","modules":[{"module_id":"files","semantic_version":"1.0.0","module_uuid":"01a2c321-abca-737f-973f-67ddb43a8ced","version_uuid":"01a2c321-abcd-752a-844d-1a8288d72348"}],"root":"live/prod","origin":{"repository":"","root":"live/prod","workspace":"default","state":{"is_empty":true}},"calls":[{"key":"it","source":"example.com/files at v1.0.0","evidence_id":"6bc7b47c75032f4ee6179d5c1273463d8c5b0bf56411de074efeaa846f58a0b8"}]}');
INSERT INTO deployments VALUES(4,'01a2c321-ad0a-7447-8eaf-0b0931f1830a','01a2c321-acbf-722e-9864-9897efacd35e','{"id":"01a2c321-ad0a-7447-8eaf-0b0931f1830a","project_id":"live","environment_id":"prod","environment_uuid":"01a2c321-acbf-722e-9864-9897efacd35e","status":"succeeded","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","created_at":"2026-12-29T18:48:13.834029Z","modules":[{"module_id":"files","semantic_version":"1.0.0","module_uuid":"01a2c321-abca-737f-973f-67ddb43a8ced","version_uuid":"01a2c321-abcd-752a-844d-1a8288d72348"}],"root":"live/prod","origin":{"repository":"","root":"live/prod","workspace":"default","state":{"lineage":"8c3c0e3e-89c4-1526-6a74-df3eeed28c5a","is_empty":false}},"calls":[{"key":"it","source":"example.com/files at v1.0.0","evidence_id":"6bc7b47c75032f4ee6179d5c1273463d8c5b0bf56411de074efeaa846f58a0b8"}]}');
INSERT INTO deployments VALUES(5,'01a2c321-ae6b-714f-a9c4-6c2e9ece843b','01a2c321-ae6a-7019-86ef-42c618528163','{"id":"01a2c321-ae6b-714f-a9c4-6c2e9ece843b","project_id":"hosted","environment_id":"prod","environment_uuid":"01a2c321-ae6a-7019-86ef-42c618528163","status":"succeeded","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","created_at":"2026-12-29T18:48:14.186907Z","modules":[],"root":".","origin":{"repository":"","root":".","workspace":"default","state":{"is_empty":false}}}');
CREATE TABLE deployed_versions (
    deployment_id    TEXT NOT NULL REFERENCES deployments (id),
    module_uuid      TEXT NOT NULL,
    version_uuid     TEXT NOT NULL REFERENCES versions (uuid), deployment_sequence BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (deployment_id, module_uuid, version_uuid)
);
INSERT INTO deployed_versions VALUES('01a2c321-a7a2-7642-920e-0ae81a145ede','01a2c321-a772-7521-b667-d48d488cb443','01a2c321-a77c-7378-98ac-44fe8cdc2637',1);
INSERT INTO deployed_versions VALUES('01a2c321-acc0-75e0-ac68-21d1a86c9d9e','01a2c321-abca-737f-973f-67ddb43a8ced','01a2c321-abcd-752a-844d-1a8288d72348',3);
INSERT INTO deployed_versions VALUES('01a2c321-ad0a-7447-8eaf-0b0931f1830a','01a2c321-abca-737f-973f-67ddb43a8ced','01a2c321-abcd-752a-844d-1a8288d72348',4);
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
INSERT INTO pins VALUES(1,'01a2c321-a8e1-772c-ad77-76324c7a54df','default','01a2c321-a76e-7161-8bc2-acf8808df764','01a2c321-a772-7521-b667-d48d488cb443','01a2c321-a77c-7378-98ac-44fe8cdc2637','active','{"id":"01a2c321-a8e1-772c-ad77-76324c7a54df","org_id":"default","project_uuid":"01a2c321-a762-7600-ae6a-5dfc3e26d403","project_id":"shop","environment_uuid":"01a2c321-a76e-7161-8bc2-acf8808df764","environment_id":"europe","module_uuid":"01a2c321-a772-7521-b667-d48d488cb443","version_uuid":"01a2c321-a77c-7378-98ac-44fe8cdc2637","status":"active","resource_version":1,"activation_event_id":"01a2c321-a8e1-772c-ad77-76331af8502c","created_by":"617bacd3-03e7-58ba-9447-05b47802e801","created_at":"2026-12-29T18:48:12.768704Z","updated_at":"2026-12-29T18:48:12.768704Z"}');
CREATE TABLE pin_events (
    sequence         INTEGER PRIMARY KEY,
    pin_id           TEXT NOT NULL REFERENCES pins (id),
    revision         BIGINT NOT NULL,
    record           TEXT NOT NULL,
    UNIQUE (pin_id, revision)
);
INSERT INTO pin_events VALUES(1,'01a2c321-a8e1-772c-ad77-76324c7a54df',1,'{"sequence":0,"id":"01a2c321-a8e1-772c-ad77-76331af8502c","pin_id":"01a2c321-a8e1-772c-ad77-76324c7a54df","revision":0,"event_type":"created","to_status":"active","activation_event_id":"01a2c321-a8e1-772c-ad77-76331af8502c","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","actor_type":"user","reason":"Change freeze until January","created_at":"2026-12-29T18:48:12.768704Z"}');
INSERT INTO pin_events VALUES(2,'01a2c321-a8e1-772c-ad77-76324c7a54df',2,'{"sequence":0,"id":"01a2c321-a8f4-7538-b136-b48c9becb4cc","pin_id":"01a2c321-a8e1-772c-ad77-76324c7a54df","revision":0,"event_type":"note_added","from_status":"active","to_status":"active","activation_event_id":"01a2c321-a8e1-772c-ad77-76331af8502c","actor":"617bacd3-03e7-58ba-9447-05b47802e801","actor_name":"tester","actor_type":"user","note":"The freeze now lasts until February","created_at":"2026-12-29T18:48:12.788089Z"}');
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
INSERT INTO support_lines VALUES('01a2c321-a772-7521-b667-d48d488cb443','1.0','2099-03-31','1.0.0','Payments moves after its audit','tester','2026-12-29T18:48:12.763533Z');
INSERT INTO support_lines VALUES('01a2c321-aa3b-75e0-9bea-613f5d49c067','1.0',NULL,'1.0.1','Audit','tester','2026-12-29T18:48:13.406638Z');
CREATE TABLE version_sources (
    org              TEXT NOT NULL,
    -- `module_source` without its query, or as much of it as an index can hold.
    address          TEXT NOT NULL,
    version_uuid     TEXT NOT NULL PRIMARY KEY REFERENCES versions (uuid)
);
INSERT INTO version_sources VALUES('default','git::https://example.com/modules.git//network','01a2c321-a77c-7378-98ac-44fe8cdc2637');
INSERT INTO version_sources VALUES('default','terraform-aws-modules/vpc/aws','01a2c321-a8c7-7202-aa69-37a424cd0c6d');
INSERT INTO version_sources VALUES('default','terraform-aws-modules/vpc/aws','01a2c321-a8cd-7344-bf4a-04c92c99ac33');
INSERT INTO version_sources VALUES('default','terraform-aws-modules/vpc/aws','01a2c321-a8ce-7228-ade6-23a953a7ba21');
INSERT INTO version_sources VALUES('default','inline','01a2c321-a8cf-76e0-9153-6c157b2c120f');
INSERT INTO version_sources VALUES('default','git::https://example.com/modules.git//network','01a2c321-a8d9-7112-99c2-813be1cf0a45');
INSERT INTO version_sources VALUES('default','git::https://example.com/modules.git//network','01a2c321-a8eb-70f9-b8b2-8923eb3805b5');
INSERT INTO version_sources VALUES('default','inline','01a2c321-aa66-740d-a016-90413eec6b14');
INSERT INTO version_sources VALUES('default','inline','01a2c321-aa8f-752b-8fd6-0b554bfe902e');
INSERT INTO version_sources VALUES('default','git::https://example.com/files.git','01a2c321-abcd-752a-844d-1a8288d72348');
INSERT INTO version_sources VALUES('default','git::https://example.com/files.git','01a2c321-ac04-73b0-a60a-b8f0faa92512');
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
INSERT INTO feed VALUES(1,'default','module','network',NULL,NULL,1798570092401965,'{"id":"01a2c321-a772-7521-b667-d48e9949bc64","type":"module.created","org_id":"default","created_at":"2026-12-29T18:48:12.401965Z","actor_name":"tester","module_id":"network"}',NULL);
INSERT INTO feed VALUES(2,'default','version','network',NULL,NULL,1798570092412167,'{"id":"01a2c321-a77d-75e4-8135-c1c3c3dfad31","type":"version.published","org_id":"default","created_at":"2026-12-29T18:48:12.412167Z","actor_name":"tester","module_id":"network","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(3,'default','version','network',NULL,NULL,1798570092412167,'{"id":"01a2c321-a77d-75e4-8135-c1c578a79c4a","type":"version.promoted","org_id":"default","created_at":"2026-12-29T18:48:12.412167Z","actor_name":"tester","reason":"First release","module_id":"network","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(4,'default','deployment',NULL,'01a2c321-a762-7600-ae6a-5dfc3e26d403','01a2c321-a76e-7161-8bc2-acf8808df764',1798570092449947,'{"id":"01a2c321-a7a4-77d6-bb1c-9eecbc020ee7","type":"deployment.succeeded","org_id":"default","created_at":"2026-12-29T18:48:12.449947Z","actor_name":"tester","environment":"shop/europe","modules":["network@1.0.0"]}',NULL);
INSERT INTO feed VALUES(5,'default','module','vpc',NULL,NULL,1798570092742222,'{"id":"01a2c321-a8c6-76df-9717-b8f0065c4b2b","type":"module.created","org_id":"default","created_at":"2026-12-29T18:48:12.742222Z","actor_name":"tester","module_id":"vpc"}',NULL);
INSERT INTO feed VALUES(6,'default','version','vpc',NULL,NULL,1798570092742222,'{"id":"01a2c321-a8c7-7202-aa69-37a677c642c7","type":"version.published","org_id":"default","created_at":"2026-12-29T18:48:12.742222Z","actor_name":"tester","module_id":"vpc","semantic_version":"1.0.1"}',NULL);
INSERT INTO feed VALUES(7,'default','version','vpc',NULL,NULL,1798570092742222,'{"id":"01a2c321-a8c8-7414-9ba9-6112248fafb3","type":"version.defective","org_id":"default","created_at":"2026-12-29T18:48:12.742222Z","actor_name":"tester","reason":"Opens port 22","module_id":"vpc","semantic_version":"1.0.1","affected_environments":[],"unknown_environments":1}','defective');
INSERT INTO feed VALUES(8,'default','version','vpc',NULL,NULL,1798570092742222,'{"id":"01a2c321-a8cd-7344-bf4a-04cb94f96d47","type":"version.published","org_id":"default","created_at":"2026-12-29T18:48:12.742222Z","actor_name":"tester","module_id":"vpc","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(9,'default','version','vpc',NULL,NULL,1798570092742222,'{"id":"01a2c321-a8ce-7228-ade6-23a8797eec36","type":"version.promoted","org_id":"default","created_at":"2026-12-29T18:48:12.742222Z","actor_name":"tester","reason":"CHG-1042","module_id":"vpc","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(10,'default','version','vpc',NULL,NULL,1798570092742222,'{"id":"01a2c321-a8ce-7228-ade6-23ab55cb4ea0","type":"version.published","org_id":"default","created_at":"2026-12-29T18:48:12.742222Z","actor_name":"tester","module_id":"vpc","semantic_version":"1.1.0"}',NULL);
INSERT INTO feed VALUES(11,'default','version','vpc',NULL,NULL,1798570092742222,'{"id":"01a2c321-a8ce-7228-ade6-23ada25fa763","type":"version.deprecated","org_id":"default","created_at":"2026-12-29T18:48:12.742222Z","actor_name":"tester","reason":"CHG-1042","module_id":"vpc","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(12,'default','version','vpc',NULL,NULL,1798570092742222,'{"id":"01a2c321-a8cf-76e0-9153-6c14ad867371","type":"version.promoted","org_id":"default","created_at":"2026-12-29T18:48:12.742222Z","actor_name":"tester","reason":"CHG-1042","module_id":"vpc","semantic_version":"1.1.0"}',NULL);
INSERT INTO feed VALUES(13,'default','version','vpc',NULL,NULL,1798570092742222,'{"id":"01a2c321-a8cf-76e0-9153-6c17652858ae","type":"version.published","org_id":"default","created_at":"2026-12-29T18:48:12.742222Z","actor_name":"tester","module_id":"vpc","semantic_version":"1.2.0-rc.1"}',NULL);
INSERT INTO feed VALUES(14,'default','version','network',NULL,NULL,1798570092756306,'{"id":"01a2c321-a8d9-7112-99c2-813dc1364af9","type":"version.published","org_id":"default","created_at":"2026-12-29T18:48:12.756306Z","actor_name":"tester","module_id":"network","semantic_version":"1.1.0-rc.1"}',NULL);
INSERT INTO feed VALUES(15,'default','support','network',NULL,NULL,1798570092763533,'{"id":"01a2c321-a8dc-779a-b63c-936684e72937","type":"support.started","org_id":"default","created_at":"2026-12-29T18:48:12.763533Z","actor_name":"tester","reason":"Payments moves after its audit","module_id":"network","line":"1.0","until":"2099-03-31"}',NULL);
INSERT INTO feed VALUES(16,'default','pin','network','01a2c321-a762-7600-ae6a-5dfc3e26d403','01a2c321-a76e-7161-8bc2-acf8808df764',1798570092768704,'{"id":"01a2c321-a8e1-772c-ad77-76345588fcbe","type":"pin.created","org_id":"default","created_at":"2026-12-29T18:48:12.768704Z","actor_name":"tester","reason":"Change freeze until January","module_id":"network","semantic_version":"1.0.0","environment":"shop/europe"}',NULL);
INSERT INTO feed VALUES(17,'default','version','network',NULL,NULL,1798570092773046,'{"id":"01a2c321-a8e9-72af-977c-140136ed2a6f","type":"version.deprecated","org_id":"default","created_at":"2026-12-29T18:48:12.773046Z","actor_name":"tester","reason":"The candidate ran in staging for a week","module_id":"network","semantic_version":"1.1.0-rc.1"}',NULL);
INSERT INTO feed VALUES(18,'default','version','network',NULL,NULL,1798570092773046,'{"id":"01a2c321-a8eb-70f9-b8b2-89251eca249b","type":"version.published","org_id":"default","created_at":"2026-12-29T18:48:12.773046Z","actor_name":"tester","module_id":"network","semantic_version":"1.1.0"}',NULL);
INSERT INTO feed VALUES(19,'default','pin','network','01a2c321-a762-7600-ae6a-5dfc3e26d403','01a2c321-a76e-7161-8bc2-acf8808df764',1798570092788089,'{"id":"01a2c321-a8f4-7538-b136-b48d59c666f4","type":"pin.noted","org_id":"default","created_at":"2026-12-29T18:48:12.788089Z","actor_name":"tester","reason":"The freeze now lasts until February","module_id":"network","semantic_version":"1.0.0","environment":"shop/europe"}',NULL);
INSERT INTO feed VALUES(20,'default','version','network',NULL,NULL,1798570092799143,'{"id":"01a2c321-a8ff-73a1-b8cb-69dfcedbefb0","type":"version.deprecated","org_id":"default","created_at":"2026-12-29T18:48:12.799143Z","actor_name":"tester","reason":"Approved for all environments","module_id":"network","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(21,'default','version','network',NULL,NULL,1798570092799143,'{"id":"01a2c321-a8ff-73a1-b8cb-69e13b867c77","type":"version.promoted","org_id":"default","created_at":"2026-12-29T18:48:12.799143Z","actor_name":"tester","reason":"Approved for all environments","module_id":"network","semantic_version":"1.1.0"}',NULL);
INSERT INTO feed VALUES(22,'default','module','bucket',NULL,NULL,1798570093115624,'{"id":"01a2c321-aa3c-7069-aa51-6867caf078f2","type":"module.created","org_id":"default","created_at":"2026-12-29T18:48:13.115624Z","actor_name":"tester","module_id":"bucket"}',NULL);
INSERT INTO feed VALUES(23,'default','module','retired',NULL,NULL,1798570093134089,'{"id":"01a2c321-aa4e-7145-b695-c1d9a1807b0e","type":"module.created","org_id":"default","created_at":"2026-12-29T18:48:13.134089Z","actor_name":"tester","module_id":"retired"}',NULL);
INSERT INTO feed VALUES(24,'default','version','bucket',NULL,NULL,1798570093157087,'{"id":"01a2c321-aa66-740d-a016-90437a5a4f01","type":"version.published","org_id":"default","created_at":"2026-12-29T18:48:13.157087Z","actor_name":"tester","module_id":"bucket","semantic_version":"1.0.0+build"}',NULL);
INSERT INTO feed VALUES(25,'default','version','bucket',NULL,NULL,1798570093177960,'{"id":"01a2c321-aa7b-77eb-b59b-329887223dac","type":"version.promoted","org_id":"default","created_at":"2026-12-29T18:48:13.17796Z","actor_name":"tester","reason":"Ready","module_id":"bucket","semantic_version":"1.0.0+build"}',NULL);
INSERT INTO feed VALUES(26,'default','version','bucket',NULL,NULL,1798570093198910,'{"id":"01a2c321-aa90-75b6-9705-606adc0ebb79","type":"version.published","org_id":"default","created_at":"2026-12-29T18:48:13.19891Z","actor_name":"tester","module_id":"bucket","semantic_version":"1.0.1"}',NULL);
INSERT INTO feed VALUES(27,'default','version','bucket',NULL,NULL,1798570093219217,'{"id":"01a2c321-aaa5-734c-b6a9-4efd3db6bdab","type":"version.deprecated","org_id":"default","created_at":"2026-12-29T18:48:13.219217Z","actor_name":"tester","reason":"Ready","module_id":"bucket","semantic_version":"1.0.0+build"}',NULL);
INSERT INTO feed VALUES(28,'default','version','bucket',NULL,NULL,1798570093219217,'{"id":"01a2c321-aaa5-734c-b6a9-4effbc246b51","type":"version.promoted","org_id":"default","created_at":"2026-12-29T18:48:13.219217Z","actor_name":"tester","reason":"Ready","module_id":"bucket","semantic_version":"1.0.1"}',NULL);
INSERT INTO feed VALUES(29,'default','version','bucket',NULL,NULL,1798570093241227,'{"id":"01a2c321-aaba-760f-a2c9-736b2844e481","type":"version.defective","org_id":"default","created_at":"2026-12-29T18:48:13.241227Z","actor_name":"tester","reason":"Leaks","module_id":"bucket","semantic_version":"1.0.0+build","affected_environments":[],"unknown_environments":1}','defective');
INSERT INTO feed VALUES(30,'default','module','retired',NULL,NULL,1798570093262350,'{"id":"01a2c321-aacf-74bd-a24e-642916230105","type":"module.archived","org_id":"default","created_at":"2026-12-29T18:48:13.26235Z","actor_name":"tester","reason":"Unused","module_id":"retired"}',NULL);
INSERT INTO feed VALUES(31,'default','deployment',NULL,'01a2c321-a762-7600-ae6a-5dfc3e26d403','01a2c321-ab0c-77d2-9e96-8a9866be7b68',1798570093343458,'{"id":"01a2c321-ab20-7120-8537-618db9ec51bb","type":"deployment.failed","org_id":"default","created_at":"2026-12-29T18:48:13.343458Z","actor_name":"tester","environment":"shop/asia"}',NULL);
INSERT INTO feed VALUES(32,'default','token',NULL,NULL,NULL,1798570093366155,'{"id":"01a2c321-ab36-7407-918c-d5c756f6908a","type":"token.created","org_id":"default","created_at":"2026-12-29T18:48:13.366155Z","actor_name":"tester","token_name":"scoped"}',NULL);
INSERT INTO feed VALUES(33,'default','token',NULL,NULL,NULL,1798570093386680,'{"id":"01a2c321-ab4a-7444-b19b-b34c1f4a00dd","type":"token.rotated","org_id":"default","created_at":"2026-12-29T18:48:13.38668Z","actor_name":"tester","until":"2027-03-29T18:48:13.386668Z","token_name":"scoped"}',NULL);
INSERT INTO feed VALUES(34,'default','support','bucket',NULL,NULL,1798570093406638,'{"id":"01a2c321-ab5f-71e9-b968-ef2e7e8cc5d1","type":"support.started","org_id":"default","created_at":"2026-12-29T18:48:13.406638Z","actor_name":"tester","reason":"Audit","module_id":"bucket","line":"1.0"}',NULL);
INSERT INTO feed VALUES(35,'default','token',NULL,NULL,NULL,1798570093425123,'{"id":"01a2c321-ab71-7272-84e2-567fb098b19a","type":"token.created","org_id":"default","created_at":"2026-12-29T18:48:13.425123Z","actor_name":"tester","token_name":"owner"}',NULL);
INSERT INTO feed VALUES(36,'default','trust',NULL,NULL,NULL,1798570093443586,'{"id":"01a2c321-ab83-733f-b750-93cb19b5ae01","type":"trust.created","org_id":"default","created_at":"2026-12-29T18:48:13.443586Z","actor_name":"tester","trust_name":"jobs"}',NULL);
INSERT INTO feed VALUES(37,'default','module','files',NULL,NULL,1798570093514215,'{"id":"01a2c321-abca-737f-973f-67de28474570","type":"module.created","org_id":"default","created_at":"2026-12-29T18:48:13.514215Z","actor_name":"tester","module_id":"files"}',NULL);
INSERT INTO feed VALUES(38,'default','version','files',NULL,NULL,1798570093516065,'{"id":"01a2c321-abcd-752a-844d-1a847029d122","type":"version.published","org_id":"default","created_at":"2026-12-29T18:48:13.516065Z","actor_name":"tester","module_id":"files","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(39,'default','version','files',NULL,NULL,1798570093516065,'{"id":"01a2c321-abce-7296-8694-4c5786e8f68e","type":"version.promoted","org_id":"default","created_at":"2026-12-29T18:48:13.516065Z","actor_name":"tester","reason":"Next","module_id":"files","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(40,'default','version','files',NULL,NULL,1798570093571184,'{"id":"01a2c321-ac04-73b0-a60a-b8f20b8a87e4","type":"version.published","org_id":"default","created_at":"2026-12-29T18:48:13.571184Z","actor_name":"tester","module_id":"files","semantic_version":"1.1.0"}',NULL);
INSERT INTO feed VALUES(41,'default','version','files',NULL,NULL,1798570093571184,'{"id":"01a2c321-ac05-756b-9ad6-b79344ab58a9","type":"version.deprecated","org_id":"default","created_at":"2026-12-29T18:48:13.571184Z","actor_name":"tester","reason":"Next","module_id":"files","semantic_version":"1.0.0"}',NULL);
INSERT INTO feed VALUES(42,'default','version','files',NULL,NULL,1798570093571184,'{"id":"01a2c321-ac05-756b-9ad6-b79556d79598","type":"version.promoted","org_id":"default","created_at":"2026-12-29T18:48:13.571184Z","actor_name":"tester","reason":"Next","module_id":"files","semantic_version":"1.1.0"}',NULL);
INSERT INTO feed VALUES(43,'default','version','files',NULL,NULL,1798570093598821,'{"id":"01a2c321-ac1f-73d1-9321-0cb77101acfb","type":"version.deprecated","org_id":"default","created_at":"2026-12-29T18:48:13.598821Z","actor_name":"tester","reason":"Slow","module_id":"files","semantic_version":"1.1.0"}',NULL);
INSERT INTO feed VALUES(44,'default','version','files',NULL,NULL,1798570093598821,'{"id":"01a2c321-ac1f-73d1-9321-0cb9a7bc5484","type":"version.restored","org_id":"default","created_at":"2026-12-29T18:48:13.598821Z","actor_name":"tester","reason":"Slow","module_id":"files","semantic_version":"1.0.0","rolled_back_from":"1.1.0"}','rollback');
INSERT INTO feed VALUES(45,'default','deployment',NULL,'01a2c321-acbd-7421-9f73-09b3ec413acb','01a2c321-acbf-722e-9864-9897efacd35e',1798570093834029,'{"id":"01a2c321-ad0d-7734-8cff-2ae10e04fd3b","type":"deployment.succeeded","org_id":"default","created_at":"2026-12-29T18:48:13.834029Z","actor_name":"tester","environment":"live/prod","modules":["files@1.0.0"]}',NULL);
INSERT INTO feed VALUES(46,'default','deployment',NULL,'01a2c321-ae68-7663-bc56-4fd98c4ea717','01a2c321-ae6a-7019-86ef-42c618528163',1798570094186907,'{"id":"01a2c321-ae6b-714f-a9c4-6c2f13c451ab","type":"deployment.succeeded","org_id":"default","created_at":"2026-12-29T18:48:14.186907Z","actor_name":"tester","environment":"hosted/prod"}',NULL);
INSERT INTO feed VALUES(47,'default','token',NULL,NULL,NULL,1798570094471209,'{"id":"01a2c321-af87-751b-8193-69537d36fd61","type":"token.created","org_id":"default","created_at":"2026-12-29T18:48:14.471209Z","actor_name":"tester","token_name":"reader"}',NULL);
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
INSERT INTO webhooks VALUES('default','never','http://127.0.0.1:9/hook','whsec_ZDc5YzFkNDNjNzYwMzYxMjVhN2I4ZWQ0YzEyZTk1MGEzMTE1ZWNmOTRlYWM3M2IyNGU5MzM5YzMwMDBlY2ZjYQ==','json','["token.deleted"]','2026-12-29T18:48:13.878695Z',45,NULL,0,NULL,NULL,0,NULL,NULL);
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
INSERT INTO evidence VALUES('default','6bc7b47c75032f4ee6179d5c1273463d8c5b0bf56411de074efeaa846f58a0b8','{"source":{"package":"example.com/files","is_registry":false,"directory":"","reference":"v1.0.0","commit":"452a09eea64356eb74916285e69555bef0977d89"},"files":{"main.tf":"431a5eee264a11c2d674a0f264cad962"},"digest":"sha256:bb70ed17608701e927513ae87de30ab008eef64da788d359de86f0a3770d4e11","is_local":false,"is_reused":false,"foreign_files":[]}');
CREATE TABLE version_keys (
    org              TEXT NOT NULL,
    content_key      TEXT NOT NULL,
    version_uuid     TEXT NOT NULL REFERENCES versions (uuid),
    directory        TEXT NOT NULL,
    PRIMARY KEY (org, content_key, version_uuid, directory)
);
INSERT INTO version_keys VALUES('default','commit 4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10','01a2c321-a77c-7378-98ac-44fe8cdc2637','');
INSERT INTO version_keys VALUES('default','commit 4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10','01a2c321-a8d9-7112-99c2-813be1cf0a45','');
INSERT INTO version_keys VALUES('default','commit 4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10','01a2c321-a8eb-70f9-b8b2-8923eb3805b5','');
INSERT INTO version_keys VALUES('default','file 431a5eee264a11c2d674a0f264cad962','01a2c321-abcd-752a-844d-1a8288d72348','');
INSERT INTO version_keys VALUES('default','file 88c625faa44a6187b789fdde9acaf7c4','01a2c321-ac04-73b0-a60a-b8f0faa92512','');
CREATE TABLE holdings (
    environment_uuid TEXT NOT NULL PRIMARY KEY REFERENCES environments (uuid),
    record           TEXT NOT NULL
);
INSERT INTO holdings VALUES('01a2c321-a76e-7161-8bc2-acf8808df764','{"states":[{"calls":[{"key":"*","module_uuid":"01a2c321-a772-7521-b667-d48d488cb443","version_uuid":"01a2c321-a77c-7378-98ac-44fe8cdc2637"}],"open_applies":[]}],"succeeded_at":"2026-12-29T18:48:12.449947Z"}');
INSERT INTO holdings VALUES('01a2c321-ab0c-77d2-9e96-8a9866be7b68','{"states":[{"calls":[],"open_applies":[{"id":"01a2c321-ab1f-74b0-b3a6-7e4d1d6d2b2f","calls":[{"key":"*"}]}]}]}');
INSERT INTO holdings VALUES('01a2c321-acbf-722e-9864-9897efacd35e','{"states":[{"origin":{"repository":"","root":"live/prod","workspace":"default","state":{"lineage":"8c3c0e3e-89c4-1526-6a74-df3eeed28c5a","is_empty":false}},"calls":[{"key":"it","source":"example.com/files at v1.0.0","evidence_id":"6bc7b47c75032f4ee6179d5c1273463d8c5b0bf56411de074efeaa846f58a0b8"}],"open_applies":[]}],"succeeded_at":"2026-12-29T18:48:13.834029Z"}');
INSERT INTO holdings VALUES('01a2c321-ae6a-7019-86ef-42c618528163','{"states":[{"origin":{"repository":"","root":".","workspace":"default","state":{"is_empty":false}},"calls":[],"open_applies":[]}],"succeeded_at":"2026-12-29T18:48:14.186907Z"}');
CREATE TABLE held_versions (
    environment_uuid TEXT NOT NULL REFERENCES environments (uuid),
    module_uuid      TEXT NOT NULL,
    version_uuid     TEXT NOT NULL REFERENCES versions (uuid),
    -- 0 if only an apply that has not succeeded has it.
    is_applied       BIGINT NOT NULL,
    PRIMARY KEY (environment_uuid, module_uuid, version_uuid)
);
INSERT INTO held_versions VALUES('01a2c321-a76e-7161-8bc2-acf8808df764','01a2c321-a772-7521-b667-d48d488cb443','01a2c321-a77c-7378-98ac-44fe8cdc2637',1);
INSERT INTO held_versions VALUES('01a2c321-acbf-722e-9864-9897efacd35e','01a2c321-abca-737f-973f-67ddb43a8ced','01a2c321-abcd-752a-844d-1a8288d72348',1);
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
INSERT INTO held_keys VALUES('01a2c321-acbf-722e-9864-9897efacd35e','first commit 452a09eea64356eb74916285e69555bef0977d89');
INSERT INTO held_keys VALUES('01a2c321-acbf-722e-9864-9897efacd35e','first digest sha256:bb70ed17608701e927513ae87de30ab008eef64da788d359de86f0a3770d4e11');
INSERT INTO held_keys VALUES('01a2c321-acbf-722e-9864-9897efacd35e','first file 431a5eee264a11c2d674a0f264cad962');
INSERT INTO held_keys VALUES('01a2c321-acbf-722e-9864-9897efacd35e','first place d66a1e566f9a76128a3e53349f71d7727e4e1c6367ad62018512d5fd88490243');
CREATE TABLE scans (
    org              TEXT NOT NULL,
    repository       TEXT NOT NULL,
    roots            BIGINT NOT NULL,
    scanned_at       TEXT NOT NULL,
    PRIMARY KEY (org, repository)
);
INSERT INTO scans VALUES('default','roots',1,'2026-12-29T18:48:13.862209Z');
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
INSERT INTO trusts VALUES('default','jobs','b8b6161f-dc13-44d1-b11a-b0621c8f2e82','https://ci.example.com','{"name":"jobs","org_id":"default","uuid":"b8b6161f-dc13-44d1-b11a-b0621c8f2e82","issuer":"https://ci.example.com","audience":"us","claims":{"id":"1"},"permissions":["deployment_write"],"project":"shop","environment":"{environment}","modules":[],"registry_gate":"protect","created_at":"2026-12-29T18:48:13.442155763Z"}');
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
COMMIT;
