#include "sql/store/games/game_records.hpp"

#include "game/protocol/replay/packed_log.hpp"
#include "sql/store/accounts/names.hpp"
#include "sql/store/engines/rulesets.hpp"
#include "sql/store/games/parties.hpp"
#include "sql/store/ledger/log_commitments.hpp"
#include "sql/store/ledger/server_keys.hpp"

namespace gloam::sql {
namespace {

Row row_of(Connection& database, Statement statement, const GameSummary& game) {
  const Rows rows = database.run(statement, {game.id});
  if (rows.empty()) {
    throw protocol::FormatError("a part of the game is missing from the database");
  }
  return rows.front();
}

/// The summary of a withheld game has only part of the result, so the rest is read here.
protocol::Fields whole_result_of(Connection& database, const GameSummary& game) {
  protocol::Fields result = game.facts;
  if (game.is_withheld) {
    const Row row = row_of(database, "select details from games where id = $1", game);
    for (const auto& [name, value] : from_json(row.text("details"))) {
      result.set(name, value);
    }
  }
  return result;
}

}  // namespace

protocol::Setup secret_setup(Connection& database, const GameSummary& game) {
  const Row row = row_of(database,
                         R"(
    select s.*, p.name from game_seeds s join games g on g.id = s.game_id
    left join played_names p on p.game_id = g.id and lower(p.name) = any (names_of(g.account_id))
    where g.id = $1)",
                         game);
  return {.id = game.id,
          .player = row.text("name").empty() ? game.player : row.text("name"),
          .mode = game.mode,
          .ruleset = game.ruleset,
          .seed = {.world = protocol::to_bytes32(row.bytes("world_key")),
                   .action = protocol::to_bytes32(row.bytes("action_key"))},
          .seed_text = row.bytes("seed_text")};
}

std::string stored_dump_of(Connection& database, const GameSummary& game) {
  return row_of(database, "select dump from game_records where game_id = $1", game).text("dump");
}

std::string dump_of(Connection& database, const GameSummary& game) {
  if (game.is_of_erased_player()) {
    return "This game's player was erased, and its dump with them.\n";
  }
  const Row row = row_of(
      database,
      "select account_id, dump from game_records join games on id = game_id where id = $1", game);
  std::string dump = without_hidden_names(database, row.number("account_id"), row.text("dump"));
  for (const Account& member :
       game.members.empty() ? std::vector<Account>() : members_of_game(database, game.id)) {
    dump = without_hidden_names(database, member.id, std::move(dump));
  }
  return dump;
}

protocol::Replay secret_replay(Connection& database, const GameSummary& game) {
  // The file says whether the game was played as ranked. A retirement is left to the ledger.
  const Row record = row_of(database, R"(
    select packed_log, ranked or retired as was_ranked
    from game_records join games on id = game_id where game_id = $1)",
                            game);
  return {.setup = secret_setup(database, game),
          .commitments = game.commitments,
          .ranked = record.flag("was_ranked"),
          .engine_hash = game.engine_hash,
          .source_commit = game.source_commit,
          .log = protocol::unpack_log(record.bytes("packed_log")),
          .result = whole_result_of(database, game),
          .repair = repair_of(database, game.ruleset)};
}

protocol::Replay secret_replay_with_proofs(Connection& database, const GameSummary& game) {
  protocol::Replay replay = secret_replay(database, game);
  if (auto proofs = log_proofs_of(database, replay.setup); proofs && proofs->result) {
    replay.proofs = std::move(proofs);
  }
  return replay;
}

std::optional<std::string> replay_file_of(Connection& database, const GameSummary& game) {
  if (!game.revealed) {
    return std::nullopt;
  }
  // The key is read first, so that the proofs include every change of key that leads to it.
  const protocol::SigningKey key = signing_key(database);
  return protocol::encode_replay(secret_replay_with_proofs(database, game), key);
}

}  // namespace gloam::sql
