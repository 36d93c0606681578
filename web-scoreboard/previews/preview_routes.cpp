#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "daemon/base/system/text.hpp"
#include "daemon/base/system/unicode.hpp"
#include "daemon/tournaments/running/wording.hpp"
#include "daemon/tournaments/state/standings.hpp"
#include "daemon/viewing/screens/exports.hpp"
#include "sql/store/games/game_records.hpp"
#include "web-scoreboard/frame/route.hpp"
#include "web-scoreboard/frame/subjects.hpp"
#include "web-scoreboard/frame/wording.hpp"
#include "web-scoreboard/game_page/headline.hpp"
#include "web-scoreboard/screens/png.hpp"
#include "web-scoreboard/tournaments/listing.hpp"

namespace gloam::web {
namespace {

constexpr protocol::Size card_size{52, 14};

/// Returns a screen with a heading over some lines, for what has no screen of its own to show.
protocol::Screen card_screen(const std::string& heading, const std::vector<std::string>& lines) {
  constexpr protocol::Colour lantern = 215;
  protocol::Screen screen(card_size);
  int row = 1;
  for (const std::string& line :
       daemon::wrapped(daemon::in_ascii(heading), card_size.columns - 2)) {
    screen.write(1, row++, line, {.foreground = lantern});
  }
  for (const std::string& line : lines) {
    screen.write(1, ++row, daemon::in_ascii(line));
  }
  // The foot is a lantern in a passage.
  constexpr std::array<protocol::Colour, 5> glow{223, 215, 173, 95, 60};
  for (int column = 0; column < card_size.columns; ++column) {
    const protocol::Colour colour = glow.at(std::min(std::abs(column - 12) / 3, 4));
    screen.put(
        column, card_size.rows - 1,
        {column == 12 ? '@' : '.', column == 12 ? u'\0' : u'\u00b7', {.foreground = colour}});
  }
  screen.write(card_size.columns - 8, card_size.rows - 1, " Gloam ", {.foreground = lantern});
  return screen;
}

Response picture_response(const protocol::Screen& screen, bool is_final) {
  return {.content_type = "image/png",
          .body = png_of(screen),
          .headers = {{"Cache-Control", is_final ? "public, max-age=3600" : "public, max-age=60"}}};
}

struct TookTooLong {};

/// Returns nothing if the game takes too long to replay, or its last screen is blank.
std::optional<protocol::Screen> last_screen_of(const Call& call, const sql::GameSummary& game) {
  const auto engine = call.site.archive.find(call.database, game.ruleset);
  if (!engine) {
    return std::nullopt;
  }
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(4);
  const protocol::Replay replay = sql::secret_replay(call.database, game);
  try {
    protocol::Screen screen = daemon::export_last_screen(
        call.site.archive.sandbox(), *engine, replay.setup, replay.log, [&](std::string_view) {
          if (call.request.gone.stop_requested() || std::chrono::steady_clock::now() > deadline) {
            throw TookTooLong();
          }
        });
    const bool is_blank = std::ranges::all_of(
        screen.cells(), [](const protocol::Cell& cell) { return cell.ascii == ' '; });
    return is_blank ? std::nullopt : std::optional(std::move(screen));
  } catch (const TookTooLong&) {
    return std::nullopt;
  }
}

Response picture_of_game(const Call& call) {
  const sql::GameSummary game = named_game(call);
  const auto screen =
      game.revealed && game.verdict != "rejected" ? last_screen_of(call, game) : std::nullopt;
  return picture_response(
      screen ? *screen
             : card_screen(game.player + ' ' + headline_after_name(game),
                           daemon::wrapped(game_description(game), card_size.columns - 2)),
      game.revealed);
}

Response picture_of_site(const Call& call) {
  return picture_response(
      card_screen(
          call.site.facts->name.empty() ? "Gloam: carry the light down" : call.site.facts->name,
          {"Play in the browser, or from any terminal.", "Watch others live.", "",
           "No turn is lost. No death is undone.", "Anyone can check any score."}),
      false);
}

Response picture_of_tournament(const Call& call) {
  constexpr std::size_t most_placings = 7;
  const daemon::Tournament tournament = named_tournament(call);
  const daemon::Standings standings = daemon::standings_of(call.database, tournament);
  std::vector<std::string> lines;
  for (const daemon::Placing& placing : standings.players) {
    if (placing.rank != 0 && lines.size() < most_placings) {
      lines.push_back(fmt::format("{:>2}  {:<22}{:>12} {}", placing.rank, placing.player,
                                  grouped(placing.value), standings.unit));
    }
  }
  if (lines.empty()) {
    lines.emplace_back(tournament.row.phase == "closed" ? "It has closed, with no games."
                                                        : "The first place is still free.");
  }
  return picture_response(card_screen(daemon::title_of(tournament), lines),
                          tournament.row.phase == "closed");
}

}  // namespace

Routes preview_routes() {
  return {{"/picture.png", picture_of_site, Lane::downloads},
          {"/games/*/picture.png", picture_of_game, Lane::downloads},
          {"/tournaments/*/picture.png", picture_of_tournament, Lane::downloads}};
}

}  // namespace gloam::web
