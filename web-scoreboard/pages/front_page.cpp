#include <fmt/format.h>

#include "daemon/base/system/text.hpp"
#include "sql/store/accounts/moderation.hpp"
#include "sql/store/boards/boards.hpp"
#include "sql/store/games/game_lists.hpp"
#include "sql/store/guests/guest_games.hpp"
#include "web-scoreboard/frame/frame.hpp"
#include "web-scoreboard/frame/wording.hpp"
#include "web-scoreboard/pages/honours.hpp"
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
  const std::string news = sql::latest_announcement(call.database) + '\n' + call.site.facts->news;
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

Views first_game_views(const Call& call) {
  Views games;
  for (const std::string& name : call.site.facts->first_games) {
    const auto guest = sql::find_guest_game(call.database, name);
    const std::string ssh = ssh_command(call.site, call.request, "-t NAME");
    games.push_back({{"title", guest ? guest->title : capitalised(name)},
                     {"link", (guest ? "/guests/" : "/scores?mode=") + percent_encoded(name)},
                     {"playing", ssh.empty() ? "" : fmt::format("{} play {}", ssh, name)}});
  }
  return games;
}

View latest_view(const Call& call, const std::string& outcome) {
  const sql::GameList games = sql::latest_with_outcome(call.database, outcome, front_page_fates);
  return {{"games", game_views(games)}, {"has_games", !games.empty()}};
}

}  // namespace

Response front_page(const Call& call) {
  const daemon::ServerFacts& facts = *call.site.facts;
  const Views news = news_views(call);
  const Views tournaments = running_tournament_views(call.database, front_page_tournaments);
  Views host_keys;
  host_keys.reserve(facts.host_key_fingerprints.size());
  for (const std::string& fingerprint : facts.host_key_fingerprints) {
    host_keys.push_back({{"fingerprint", fingerprint}});
  }
  const Views first_games = first_game_views(call);
  const auto featured =
      sql::live_games(call.database).empty() ? sql::featured_game(call.database) : std::nullopt;
  const Frame frame{
      .title = first_games.empty() ? "A roguelike by lantern light" : "A public roguelike server",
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
               {"server", facts.name.empty() ? "Welcome" : facts.name},
               {"first_games", first_games},
               {"has_first_games", !first_games.empty()},
               {"featured", featured ? Value(game_view(*featured)) : Value(false)},
               {"news", news},
               {"has_news", !news.empty()},
               {"tournaments", tournaments},
               {"has_tournaments", !tournaments.empty()},
               {"wall", wall_view(call, front_page_tiles)},
               {"windows", windows_view(call, 0)},
               {"wins", latest_view(call, "won")},
               {"deaths", latest_view(call, "died")},
               {"modes", mode_views(call.site.archive.current().engine)}});
}

}  // namespace gloam::web
