#include "web-scoreboard/watch/captions.hpp"

#include "daemon/base/system/durations.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/play/secrecy.hpp"
#include "sql/store/guests/guest_sittings.hpp"
#include "web-scoreboard/frame/wording.hpp"

namespace gloam::web {

namespace {

Caption caption_without_figures(const std::string& character, const std::string& place) {
  Caption caption{{"character", character}, {"place", place}, {"floor", ""}};
  for (const char* const name : {"depth", "health", "turns", "score"}) {
    caption[name] = "–";
  }
  return caption;
}

}  // namespace

Caption status_caption(sql::LiveId game, const protocol::Fields& status) {
  const bool is_guest = game.is_sitting() || status.has("guest");
  if (is_guest && !status.has("max_health")) {
    return caption_without_figures(status.text(status.has("title") ? "title" : "place"),
                                   "A guest game");
  }
  const auto number = [&](std::string_view name) -> std::string {
    return is_guest && !status.has(name) ? "–" : grouped(status.number(name));
  };
  const auto text = [&](std::string_view name) {
    constexpr std::size_t most_bytes = 60;
    return daemon::printable(status.text(name).substr(0, most_bytes));
  };
  const bool has_begun = !text("background").empty();
  return {
      {"character", has_begun
                        ? std::string(daemon::trimmed(text("people") + ' ' + text("background")))
                        : "Choosing a character"},
      {"place", is_guest && text("title") != text("place") ? text("title") + ", " + text("place")
                                                           : text("place")},
      {"depth", number("depth")},
      {"floor",
       status.number("depth") == 0
           ? ""
           : (status.text("depth_word") == "round" ? "· round " : "· depth ") + number("depth")},
      {"health", number("health") + '/' + number("max_health")},
      {"turns", number("turns")},
      {"score", number("score")}};
}

Caption game_caption(const sql::PublicGame& game) {
  Caption caption =
      game.delayed_by.empty()
          ? status_caption(game.id, game.status)
          : caption_without_figures("Tournament " + game.delayed_by,
                                    "Delayed by " + daemon::exact_duration(game.delay));
  caption.insert({{"id", std::to_string(game.id.as_signed())},
                  {"player", game.player},
                  {"mode", game.mode},
                  {"idle", duration_text(game.idle_seconds)}});
  return caption;
}

Caption tile_caption(const sql::PublicGame& game) {
  const Caption all = game_caption(game);
  Caption caption;
  for (const char* const name : {"id", "player", "character", "place", "floor"}) {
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
