#include "web-scoreboard/watch/captions.hpp"

#include "daemon/games/secrecy.hpp"
#include "daemon/system/text.hpp"
#include "sql/store/guests/guest_sittings.hpp"
#include "web-scoreboard/pages/wording.hpp"

namespace gloam::web {

Caption status_caption(const protocol::Fields& status) {
  const auto number = [&](std::string_view name) { return grouped(status.number(name)); };
  const auto text = [&](std::string_view name) {
    constexpr std::size_t most_bytes = 60;
    return daemon::printable(status.text(name).substr(0, most_bytes));
  };
  const bool has_begun = !text("background").empty();
  return {{"character",
           has_begun ? std::string(daemon::trimmed(text("people") + ' ' + text("background")))
                     : "Choosing a character"},
          {"place", text("place")},
          {"depth", number("depth")},
          {"health", number("health") + '/' + number("max_health")},
          {"turns", number("turns")},
          {"score", number("score")}};
}

Caption guest_caption(const std::string& title) {
  Caption caption{{"character", title}, {"place", "A guest game"}};
  for (const char* const name : {"depth", "health", "turns", "score"}) {
    caption[name] = "–";
  }
  return caption;
}

Caption game_caption(const sql::GameOnShow& game) {
  Caption caption = sql::is_sitting(game.id) ? guest_caption(game.status.text("place"))
                                             : status_caption(game.status);
  caption.insert({{"id", std::to_string(game.id)},
                  {"player", game.player},
                  {"mode", game.mode},
                  {"idle", duration_text(game.idle_seconds)}});
  if (!game.delayed_by.empty()) {
    caption["character"] = "Tournament " + game.delayed_by;
    caption["place"] = "Delayed by " + daemon::delay_text(game.delay);
    for (const char* const name : {"depth", "health", "turns", "score"}) {
      caption[name] = "–";
    }
  }
  return caption;
}

Caption tile_caption(const sql::GameOnShow& game) {
  const Caption all = game_caption(game);
  Caption caption;
  for (const char* const name : {"id", "player", "character", "place", "depth"}) {
    caption[name] = all.at(name);
  }
  return caption;
}

View caption_view(const Caption& caption) {
  View view;
  for (const auto& [name, text] : caption) {
    view.set(name, text);
  }
  return view;
}

}  // namespace gloam::web
