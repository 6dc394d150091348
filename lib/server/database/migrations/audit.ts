export const audit = `
  create table infly_audit (
    id bigint generated always as identity primary key,
    key uuid not null unique,
    time timestamptz not null default now(),
    visitor text not null,
    email text,
    conversation text,
    turn text not null,
    model text,
    tool text not null,
    proposed text,
    approved text,
    outcome text not null,
    result text
  );
  create index on infly_audit (time, id);

  create table infly_usage (
    key uuid primary key,
    time timestamptz not null default now(),
    visitor text not null,
    email text,
    model text not null,
    input_tokens bigint not null,
    output_tokens bigint not null,
    cost_cny double precision
  );
  create index on infly_usage (time);

  create table infly_feedback (
    id bigint generated always as identity primary key,
    time timestamptz not null default now(),
    visitor text not null,
    email text,
    comment text not null,
    draft text not null
  );
  create unique index on infly_feedback (visitor, md5(draft));
`;
