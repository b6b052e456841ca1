version: "2"
sql:
  - engine: sqlite
    schema: lite/schema.sql
    queries: lite/query.sql
    gen:
      go: { package: lite, out: lite, emit_json_tags: true }
  - engine: postgresql
    schema: pg/schema.sql
    queries: pg/query.sql
    gen:
      go:
        package: pg
        out: pg
        sql_package: pgx/v5
        emit_interface: true
        emit_json_tags: true
        overrides:
          - { db_type: jsonb, go_type: encoding/json.RawMessage }
          - { db_type: jsonb, go_type: encoding/json.RawMessage, nullable: true }
