#include "sql/store/ledger/ledger.hpp"

#include <algorithm>

#include "game/protocol/ledger/entry_text.hpp"
#include "game/protocol/wire/bytes.hpp"
#include "sql/store/ledger/server_keys.hpp"

namespace gloam::sql {
namespace {

Ledger ledger_in(const Rows& rows) {
  Ledger entries;
  entries.reserve(rows.size());
  for (const Row& row : rows) {
    entries.push_back({.index = row.number("index"),
                       .time = row.number("time"),
                       .kind = row.text("kind"),
                       .fields = from_json(row.text("fields")),
                       .previous = protocol::to_bytes32(row.bytes("previous")),
                       .signature = {.public_key = protocol::to_bytes32(row.bytes("public_key")),
                                     .bytes = row.bytes("signature")}});
  }
  return entries;
}

std::optional<protocol::LedgerEntry> only_entry_in(const Rows& rows) {
  return rows.empty() ? std::nullopt : std::optional(ledger_in(rows).front());
}

// An entry that no checker can read would spoil the chain for ever.
void require_readable_fields(const protocol::Fields& fields) {
  constexpr std::size_t most_bytes = std::size_t{256} * 1024;
  for (const auto& [name, value] : fields) {
    if (!protocol::is_entry_text(name) || !protocol::is_entry_text(value)) {
      throw protocol::FormatError("the ledger takes only printable ASCII for the " + name);
    }
  }
  if (fields.encode().size() > most_bytes) {
    throw protocol::FormatError("the ledger takes no entry larger than 256 KiB");
  }
}

}  // namespace

protocol::LedgerEntry append_entry(Connection& database, const std::string& kind,
                                   const protocol::Fields& fields,
                                   const std::function<void(const protocol::LedgerEntry&)>& check) {
  require_readable_fields(fields);
  // Every start and ending waits for this lock, so a node that freezes with it soon loses it. The
  // last entry is read by a later statement, since only that sees the previous holder's commit.
  database.run(R"(
    select set_config('idle_in_transaction_session_timeout', '5s', true),
           pg_advisory_xact_lock(hashtext('gloam ledger')))");
  const Ledger last = ledger_in(database.run("select * from ledger order by index desc limit 1"));
  const Rows clock =
      database.run("select floor(extract(epoch from clock_timestamp()))::bigint as now");
  const protocol::SigningKey key = signing_key(database);

  protocol::LedgerEntry entry{
      .index = 1, .time = clock.front().number("now"), .kind = kind, .fields = fields};
  if (!last.empty()) {
    entry.index = last.front().index + 1;
    entry.time = std::max(entry.time, last.front().time);
    entry.previous = last.front().hash();
  }
  // Noting the round lets a replay file show by itself which rounds it needs proofs for.
  if (const auto round =
          kind == "start" || kind == "result" ? latest_round_entry(database) : std::nullopt) {
    entry.fields.set("round", round->fields.text("round"));
  }
  entry.signature.public_key = key.public_key();
  entry.signature = key.sign(entry.hash());
  if (check) {
    check(entry);
  }
  database.run(
      "insert into ledger values ($1, $2, $3, $4, $5, $6, $7)",
      {entry.index, entry.time, kind, to_json(entry.fields), Binary{protocol::view(entry.previous)},
       Binary{protocol::view(entry.signature.public_key)}, Binary{entry.signature.bytes}});
  return entry;
}

Ledger ledger_after(Connection& database, std::int64_t index, int most) {
  return ledger_in(
      database.run("select * from ledger where index > $1 order by index limit $2", {index, most}));
}

Ledger tournament_entries_after(Connection& database, const std::string& tournament,
                                std::int64_t index, int most) {
  return ledger_in(database.run(R"(
    (select * from ledger where tournament = $1 and index > $2 order by index limit $3)
    union all
    (select * from ledger
     where fields ? 'tournaments' and index > $2
       and $1 = any (string_to_array(fields ->> 'tournaments', ' '))
     order by index limit $3)
    order by index limit $3)",
                                {tournament, index, most}));
}

Ledger tournament_entries(Connection& database, const std::string& tournament,
                          const std::optional<std::string>& player) {
  return ledger_in(database.run(R"(
    select * from ledger
    where tournament = $1 and (not $2 or game_id is null or fields ->> 'player' = $3)
    order by index)",
                                {tournament, player.has_value(), player.value_or("")}));
}

Ledger key_entries_after(Connection& database, std::int64_t index) {
  return ledger_in(database.run(
      "select * from ledger where kind = 'key' and index > $1 order by index", {index}));
}

std::optional<protocol::LedgerEntry> latest_round_entry(Connection& database, std::int64_t before) {
  return only_entry_in(database.run(
      "select * from ledger where kind = 'logs' and index < $1 order by index desc limit 1",
      {before}));
}

std::optional<protocol::LedgerEntry> round_entry(Connection& database, std::int64_t round) {
  return only_entry_in(database.run(
      "select * from ledger where kind = 'logs' and fields ->> 'round' = $1", {round}));
}

Ledger game_entries(Connection& database, std::int64_t game_id) {
  return ledger_in(
      database.run("select * from ledger where game_id = $1 order by index", {game_id}));
}

}  // namespace gloam::sql
