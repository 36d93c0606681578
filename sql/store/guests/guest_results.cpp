#include "sql/store/guests/guest_results.hpp"

#include "game/protocol/wire/crypto.hpp"

namespace gloam::sql {

std::int64_t add_guest_results(Connection& database, const std::string& game,
                               std::span<const ReportedLine> lines) {
  if (lines.empty()) {
    return 0;
  }
  std::int64_t length =
      database.run("select log_length from guest_games where name = $1 for no key update", {game})
          .at(0)
          .number("log_length");
  std::int64_t count = 0;
  for (const auto& [line, result, account_id, dump, game_id] : lines) {
    const protocol::Bytes32 digest = protocol::digest(line);
    const Rows added = database.run(
        R"(
      insert into guest_results (game, first_byte, line, digest, account_id, player, version,
                                 character, place, fate, score, turns, is_win, is_scored,
                                 started_at, ended_at, dump, game_id)
      values ($1, $2, padded_line('guests/' || $1, $2, $3), $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, to_timestamp($15),
              to_timestamp($16), $17, nullif($18::bigint, 0))
      on conflict (game, digest) do nothing returning octet_length(line))",
        {game, length, Binary{line}, Binary{protocol::view(digest)},
         account_id ? Parameter(*account_id) : Parameter(std::nullopt), result.player,
         result.version, result.character, result.place, result.fate, result.score, result.turns,
         result.is_win ? 1 : 0, result.is_scored ? 1 : 0, result.started_at, result.ended_at,
         dump ? Parameter(Binary{*dump}) : Parameter(std::nullopt), game_id});
    length += added.empty() ? 0 : added.front().number("octet_length");
    count += std::ssize(added);
  }
  database.run("update guest_games set log_length = $2 where name = $1", {game, length});
  return count;
}

}  // namespace gloam::sql
