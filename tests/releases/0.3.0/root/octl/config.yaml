default_org_id: elsewhere
