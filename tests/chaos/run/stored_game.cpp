#include "tests/chaos/run/stored_game.hpp"

#include "game/protocol/replay/packed_log.hpp"

namespace gloam::chaos {

std::optional<StoredGame> read_stored_game(sql::Connection& database, std::int64_t id) {
  const sql::Rows rows = database.run(R"(
    select a.name, g.mode, g.ruleset, s.world_key, s.action_key, r.packed_log,
           (select string_agg(events, '' order by first_event)
            from log_chunks where game_id = g.id) as chunks
    from games g
    join accounts a on a.id = g.account_id
    join game_seeds s on s.game_id = g.id
    left join game_records r on r.game_id = g.id
    where g.id = $1)",
                                      {id});
  if (rows.empty()) {
    return std::nullopt;
  }
  const sql::Row& row = rows.front();
  const std::string packed = row.bytes("packed_log");
  return StoredGame{.setup = {.id = id,
                              .player = row.text("name"),
                              .mode = row.text("mode"),
                              .ruleset = row.text("ruleset"),
                              .seed = {protocol::to_bytes32(row.bytes("world_key")),
                                       protocol::to_bytes32(row.bytes("action_key"))}},
                    .log = packed.empty() ? protocol::decode_events(row.bytes("chunks"))
                                          : protocol::unpack_log(packed)};
}

std::int64_t newest_game_of(sql::Connection& database, const std::string& player) {
  return database
      .run(R"(select max(g.id) as id from games g join accounts a on a.id = g.account_id
              where a.name = $1)",
           {player})
      .front()
      .number("id");
}

}  // namespace gloam::chaos
