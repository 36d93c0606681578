#pragma once

#include "tests/support/fixtures/server.hpp"

namespace gloam::test {

/// The engine of ops/examples/engine.cpp.
inline std::string sample_engine() {
  return real_engine().parent_path() / "../tests/sample-engine";
}

/// Plays a whole game of it, and returns the game once it has a verdict.
inline nlohmann::json play_sample(const Server& server, const std::string& player,
                                  std::string_view keys, const std::string& what = "delve") {
  server.resume(player, what).await("Space: go deeper").type(keys).await("gold. You ");
  return server.await_verdict(server.list({"games", player}).at(0)["id"]);
}

/// About one game in eight is won. Returns its id.
inline std::int64_t win_sample(const Server& server, const std::string& player) {
  while (true) {
    if (const nlohmann::json game = play_sample(server, player, std::string(10, ' '));
        game["outcome"] == "won") {
      return game["id"];
    }
  }
}

inline Words many_starts() { return {"--set", "limits.game_starts_per_hour=100000"}; }

}  // namespace gloam::test
