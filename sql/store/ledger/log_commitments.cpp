#include "sql/store/ledger/log_commitments.hpp"

#include <algorithm>
#include <map>

#include "sql/store/ledger/ledger.hpp"

namespace gloam::sql {
namespace {

using protocol::Hash16;
using protocol::LogState;

/// The key is the game's salt.
using LogStates = std::map<Hash16, LogState>;

Hash16 read_hash16(protocol::Reader& in) { return protocol::to_hash16(in.raw(sizeof(Hash16))); }

protocol::TreePart tree_part_in(const Row& row) {
  protocol::TreePart part;
  const std::string path = row.bytes("path");
  for (protocol::Reader in(path); !in.empty();) {
    part.path.push_back(read_hash16(in));
  }
  const std::string states = row.bytes("states");
  for (protocol::Reader in(states); !in.empty();) {
    part.states.push_back(
        {.salt = read_hash16(in), .event_count = in.number32(), .log_hash = read_hash16(in)});
  }
  return part;
}

void store_tree(Connection& database, std::int64_t round, const protocol::LogTree& tree) {
  Array positions;
  Array paths;
  Array all_states;
  for (const protocol::TreePart& part : tree.parts) {
    protocol::Writer path;
    for (const Hash16& hash : part.path) {
      path.raw(protocol::view(hash));
    }
    protocol::Writer states;
    for (const LogState& state : part.states) {
      states.raw(protocol::view(state.salt));
      states.number(state.event_count);
      states.raw(protocol::view(state.log_hash));
    }
    positions.add(Binary{protocol::view(part.first_position)});
    paths.add(Binary{path.bytes()});
    all_states.add(Binary{states.bytes()});
  }
  // Stray rows for this round or a later one must not block every later round.
  database.run("delete from log_tree_parts where round >= $1", {round});
  database.run(
      "insert into log_tree_parts select $1, * from unnest($2::bytea[], $3::bytea[], $4::bytea[])",
      {round, positions, paths, all_states});
}

std::vector<std::int64_t> games_whose_logs_grew(Connection& database) {
  return numbers_in(database.run(R"(
    select game_id from leases l left join committed_logs c using (game_id)
    where l.event_count > coalesce(c.event_count, 0)
      and exists (select from ledger where game_id = l.game_id))"),
                    "game_id");
}

void advance_states(Connection& database, std::span<const std::int64_t> games, LogStates& states) {
  Array ids;
  Array counts;
  Array hashes;
  // One statement reads both, so that the count and the events are consistent.
  for (const Row& row : database.run(R"(
         select game_id, l.event_count, action_key, c.log_hash,
                (select string_agg(events, '' order by first_event) from log_chunks
                 where game_id = l.game_id and first_event >= coalesce(c.event_count, 0)) as events
         from leases l join game_seeds using (game_id) left join committed_logs c using (game_id)
         where game_id = any ($1) and length(action_key) = 32)",
                                     {Array(std::vector(games.begin(), games.end()))})) {
    const std::string earlier = row.bytes("log_hash");
    const LogState state{
        .salt =
            protocol::log_salt({.id = row.number("game_id"),
                                .seed = {.action = protocol::to_bytes32(row.bytes("action_key"))}}),
        .event_count = static_cast<std::uint32_t>(row.number("event_count")),
        .log_hash = protocol::extend_log_hash(
            earlier.size() == sizeof(Hash16) ? protocol::to_hash16(earlier) : Hash16{},
            row.bytes("events"))};
    states[state.salt] = state;
    ids.add(row.number("game_id"));
    counts.add(state.event_count);
    hashes.add(Binary{protocol::view(state.log_hash)});
  }
  database.run(R"(
    insert into committed_logs select * from unnest($1::bigint[], $2::integer[], $3::bytea[])
    on conflict (game_id) do update
      set event_count = excluded.event_count, log_hash = excluded.log_hash)",
               {ids, counts, hashes});
}

/// Returns a round's stored states, or nothing if they are not those that its entry commits to.
std::optional<std::vector<LogState>> intact_states(Connection& database,
                                                   const protocol::LedgerEntry& entry) {
  const std::int64_t round = entry.fields.number("round");
  std::vector<LogState> states;
  try {
    for (const Row& row : database.run("select * from log_tree_parts where round = $1", {round})) {
      std::ranges::copy(tree_part_in(row).states, std::back_inserter(states));
    }
    const Hash16 root = protocol::build_log_tree(round, states).root;
    if (protocol::to_hex(protocol::view(root)) == entry.fields.text("root") &&
        protocol::is_valid(entry.signature, entry.hash())) {
      return states;
    }
    return std::nullopt;
  } catch (const protocol::FormatError&) {
    return std::nullopt;
  }
}

/// Adds the games of the earlier rounds that this round sums up, and returns its span. The span
/// stops short of a damaged round, so that proofs cannot skip that round.
std::int64_t sum_up_earlier_rounds(Connection& database, std::int64_t round, LogStates& states) {
  std::int64_t span = 1;
  while (span < protocol::widest_span(round)) {
    const auto entry = round_entry(database, round - span);
    const auto earlier = entry ? intact_states(database, *entry) : std::nullopt;
    if (!earlier) {
      break;
    }
    for (const LogState& state : *earlier) {
      states.try_emplace(state.salt, state);
    }
    span += std::clamp<std::int64_t>(entry->fields.number("span"), 1,
                                     protocol::widest_span(round - span));
  }
  return span;
}

std::optional<protocol::RoundProof> prove_round(Connection& database, std::int64_t round,
                                                const Hash16& salt) {
  const auto entry = round_entry(database, round);
  const Rows rows =
      database.run(R"(
    select * from log_tree_parts where round = $1 and first_position <= $2
    order by first_position desc limit 1)",
                   {round, Binary{protocol::view(protocol::tree_position(salt, round))}});
  if (!entry || rows.empty()) {
    return std::nullopt;
  }
  try {
    return {{*entry, protocol::prove_in_tree(round, tree_part_in(rows.front()), salt)}};
  } catch (const protocol::FormatError&) {
    return std::nullopt;
  }
}

}  // namespace

std::optional<protocol::LedgerEntry> commit_to_logs(Connection& database,
                                                    std::chrono::seconds least_gap) {
  Transaction transaction(database);
  const Row turn = database
                       .run(R"(select pg_try_advisory_xact_lock(hashtext('gloam logs')) as is_ours,
                                      floor(extract(epoch from now()))::bigint as now)")
                       .front();
  const auto last = latest_round_entry(database);
  // A clock that was set back must not stop the rounds.
  const std::int64_t age = last ? turn.number("now") - last->time : least_gap.count();
  if (!turn.flag("is_ours") || (age >= 0 && age < least_gap.count())) {
    return std::nullopt;
  }
  // A game's first round reads its whole log, so games are taken a few at a time.
  constexpr std::size_t page_length = 100;
  const std::vector<std::int64_t> games = games_whose_logs_grew(database);
  LogStates states;
  for (std::size_t first = 0; first < games.size(); first += page_length) {
    advance_states(database,
                   std::span(games).subspan(first, std::min(page_length, games.size() - first)),
                   states);
  }
  if (states.empty()) {
    return std::nullopt;
  }
  const std::int64_t round = last ? last->fields.number("round") + 1 : 1;
  const std::int64_t span = sum_up_earlier_rounds(database, round, states);
  std::vector<LogState> listed;
  listed.reserve(states.size());
  for (const auto& [salt, state] : states) {
    listed.push_back(state);
  }
  const protocol::LogTree tree = protocol::build_log_tree(round, listed);
  store_tree(database, round, tree);
  database.run(
      "delete from committed_logs c where not exists (select from leases where game_id = "
      "c.game_id)");
  protocol::LedgerEntry entry =
      append_entry(database, "logs",
                   {{"round", std::to_string(round)},
                    {"span", std::to_string(span)},
                    {"root", protocol::to_hex(protocol::view(tree.root))}});
  transaction.commit();
  return entry;
}

std::optional<protocol::LogProofs> log_proofs_of(Connection& database,
                                                 const protocol::Setup& setup) {
  const Ledger entries = game_entries(database, setup.id);
  if (entries.empty()) {
    return std::nullopt;
  }
  protocol::LogProofs proofs{.start = entries.front()};
  if (const auto result = std::ranges::find(entries, "result", &protocol::LedgerEntry::kind);
      result != entries.end()) {
    proofs.result = *result;
  }
  const auto last = proofs.result ? latest_round_entry(database, proofs.result->index)
                                  : latest_round_entry(database);
  proofs.last_round = last ? last->fields.number("round") : 0;

  const Hash16 salt = protocol::log_salt(setup);
  std::int64_t earliest = proofs.start.index;
  protocol::visit_needed_rounds(proofs, [&](std::int64_t round) -> const protocol::RoundProof* {
    if (!proofs.rounds.contains(round)) {
      const auto found = prove_round(database, round, salt);
      if (!found) {
        return nullptr;
      }
      earliest = std::min(earliest, found->entry.index);
      proofs.rounds.emplace(round, *found);
    }
    return &proofs.rounds.at(round);
  });
  proofs.key_changes = key_entries_after(database, earliest);
  return proofs;
}

std::int64_t log_tree_bytes(Connection& database) {
  return database.run("select pg_total_relation_size('log_tree_parts') as bytes")
      .front()
      .number("bytes");
}

}  // namespace gloam::sql
