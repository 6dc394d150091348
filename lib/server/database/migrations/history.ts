export const history = `
create table infly_history_heads (
  owner text not null,
  id text not null,
  revision bigint not null,
  head text not null,
  primary key (owner, id)
);
create unique index infly_history_changes on infly_history_heads (owner, revision);

create table infly_history_parts (
  owner text not null,
  conversation_id text not null,
  key text not null,
  index integer not null,
  bytes bytea not null,
  primary key (owner, conversation_id, key, index)
);`;
