CREATE TYPE mood AS ENUM ('calm', 'busy');

CREATE TABLE samples (
  id       uuid,
  note     text,
  done     boolean,
  small    smallint,
  big      bigint,
  ratio    double precision,
  price    numeric,
  day      date,
  opens    time,
  local    timestamp,
  instant  timestamptz,
  wait     interval,
  spot     point,
  mood     mood,
  extra    jsonb
);
