#include <nlohmann/json.hpp>

#include "daemon/base/system/text.hpp"
#include "daemon/tournaments/state/standings.hpp"
#include "game/protocol/wire/bytes.hpp"

namespace gloam::daemon {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Placing, rank, player, clan, value, games, wins, counted_games,
                                   disqualification)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ClanPlacing, rank, clan, value, members)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TrophyHolder, trophy, player, game_id)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Standings, unit, clan_unit, players, clans, trophies)

std::string standings_json(const Standings& standings) { return nlohmann::json(standings).dump(); }

Standings standings_from_json(std::string_view json) {
  using Event = nlohmann::json::parse_event_t;
  const auto check = [](int depth, Event /*event*/, const nlohmann::json& value) {
    if (depth > 4 || value.is_number_float() ||
        (value.is_string() && printable(value.get<std::string>()) != value.get<std::string>())) {
      throw protocol::FormatError("the standings hold more than whole numbers and printable text");
    }
    return true;
  };
  try {
    return nlohmann::json::parse(json, check).get<Standings>();
  } catch (const nlohmann::json::exception& error) {
    throw protocol::FormatError("the standings are malformed: " +
                                printable(std::string_view(error.what()).substr(0, 200)));
  }
}

}  // namespace gloam::daemon
