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
      go: { package: pg, out: pg, sql_package: pgx/v5, emit_json_tags: true, emit_interface: true }
