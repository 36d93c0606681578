#include "daemon/base/system/text.hpp"
#include "sql/store/accounts/moderation.hpp"
#include "sql/store/boards/boards.hpp"
#include "web-scoreboard/frame/frame.hpp"
#include "web-scoreboard/frame/wording.hpp"
#include "web-scoreboard/pages/pages.hpp"
#include "web-scoreboard/tournaments/listing.hpp"
#include "web-scoreboard/watch/wall.hpp"

namespace gloam::web {
namespace {

constexpr int front_page_tiles = 6;
constexpr int front_page_fates = 5;
constexpr int front_page_tournaments = 3;

/// As in the lobby, a moderator's announcement comes before the operator's lines.
Views news_views(const Call& call) {
  const std::string news = sql::latest_announcement(call.database) + '\n' + call.site.facts.news;
  Views lines;
  for (const std::string& line : daemon::lines_of(news)) {
    if (!daemon::trimmed(line).empty()) {
      lines.push_back({{"line", line}});
    }
  }
  return lines;
}

Views mode_views(const daemon::Engine& engine) {
  Views modes;
  for (const std::string& mode : engine.modes()) {
    modes.push_back(
        {{"name", capitalised(mode)},
         {"summary", daemon::as_sentence(engine.summary_of(mode))},
         {"scores_link", engine.is_ranked(mode) ? "/scores?mode=" + percent_encoded(mode) : ""}});
  }
  return modes;
}

View latest_view(const Call& call, const std::string& outcome) {
  const sql::GameList games = sql::latest_with_outcome(call.database, outcome, front_page_fates);
  return {{"games", game_views(games)}, {"has_games", !games.empty()}};
}

}  // namespace

Response front_page(const Call& call) {
  const daemon::ServerFacts& facts = call.site.facts;
  const Views news = news_views(call);
  const Views tournaments = running_tournament_views(call.database, front_page_tournaments);
  Views host_keys;
  host_keys.reserve(facts.host_key_fingerprints.size());
  for (const std::string& fingerprint : facts.host_key_fingerprints) {
    host_keys.push_back({{"fingerprint", fingerprint}});
  }
  const Frame frame{.title = "A roguelike by lantern light",
                    .description =
                        "A roguelike to play over SSH or in the browser, where no turn is lost, no "
                        "death is undone, and anyone can check any score.",
                    .styles = {"styles/screen.css", "styles/wall.css", "styles/front.css",
                               "styles/tournaments.css"},
                    .scripts = {"scripts/wall.js"}};
  return page(call, frame, "pages/front",
              {{"command", ssh_command(call.site, call.request)},
               {"telnet", telnet_command(call.site, call.request)},
               {"host_keys", host_keys},
               {"news", news},
               {"has_news", !news.empty()},
               {"tournaments", tournaments},
               {"has_tournaments", !tournaments.empty()},
               {"wall", wall_view(call, front_page_tiles)},
               {"wins", latest_view(call, "won")},
               {"deaths", latest_view(call, "died")},
               {"modes", mode_views(call.site.archive.current().engine)}});
}

}  // namespace gloam::web
