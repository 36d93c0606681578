#include "daemon/lobby/pages/viewing/game_page.hpp"

#include <fmt/core.h>

#include "daemon/accounts/social.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/guests/hosting/guest_catalogue.hpp"
#include "daemon/lobby/pages/viewing/replay_page.hpp"
#include "daemon/lobby/widgets/form_page.hpp"
#include "daemon/play/secrecy.hpp"
#include "daemon/viewing/sharing/checking_commands.hpp"
#include "daemon/viewing/sharing/daily_result.hpp"
#include "sql/store/games/game_records.hpp"
#include "sql/store/games/lanterns.hpp"
#include "sql/store/games/ledger_games.hpp"
#include "sql/store/games/retention.hpp"
#include "sql/store/ledger/server_keys.hpp"

namespace gloam::daemon {

namespace {

struct Shown {
  sql::GameSummary game;
  std::string text;
  bool awaits_last_words = false;
};

std::unique_ptr<Page> last_words_form(Session& session, Limiter& limiter, std::int64_t game_id) {
  return form(session,
              {.title = "Last words",
               .fields = {{.label = "Your words",
                           .hint = "Up to 200 characters. They are public, and cannot be changed.",
                           .check = plain_message}},
               .admit = [&session, &limiter] { limiter.count_message(*session.account()); },
               .work =
                   [account = *session.account(), game_id](sql::Connection& database,
                                                           const FormPage::Answers& answers) {
                     return saying(leave_last_words(database, account, game_id, answers.front()));
                   }});
}

}  // namespace

void GamePage::on_shown() {
  fetch(
      [id = game_id_, is_ending = is_ending_, site = viewing_.catalogue.site_url(),
       reader = session().account()](sql::Connection& database) {
        const auto stored = sql::find_game(database, id);
        if (!stored) {
          throw Refusal(sql::why_no_game(database, id));
        }
        const sql::GameSummary& game = *stored;
        if (!game.has_ended() && is_ending) {
          return Shown{game, "It is being ended."};
        }
        if (!game.has_ended()) {
          throw Refusal("that game has not ended, so it has no dump yet");
        }
        const std::string result = daily_result(site, game);
        const std::string to_share = result.empty() ? "" : "To share:\n\n" + result + "\n\n";
        if (const auto withholding = sql::withholding_of(database, id, reader);
            withholding && !withholding->may_see) {
          constexpr std::size_t columns = 76;
          return Shown{
              game,
              to_share + joined(wrapped(as_sentence(why_withheld(*withholding)), columns), "\n")};
        }
        sql::GameList games{game};
        sql::reveal_facts_to(database, games, reader);
        const std::string receipt = sql::receipt_of_game(database, id);
        std::string heading = receipt.empty() ? "" : "Ledger receipt: " + receipt + "\n\n";
        if (game.was_restored) {
          heading += "Restored from a backup while unfinished: moves may have been taken back.\n\n";
        }
        const bool awaits_words =
            reader && reader->name == game.player && sql::awaits_last_words(database, game);
        if (awaits_words) {
          heading.insert(
              0, "Another player may find your lantern. Press w to leave last words with it.\n\n");
        }
        return Shown{games.front(),
                     to_share + heading +
                         with_checking_commands(
                             sql::dump_of(database, game), site,
                             protocol::fingerprint(sql::signing_key(database).public_key()), game),
                     awaits_words};
      },
      [this](const Shown& found) {
        const auto& [game, dump, awaits_words] = found;
        awaits_last_words_ = awaits_words;
        const bool is_pending = game.verdict == "pending";
        set_text(
            fmt::format("Game {}: {}, {} points, {}, {}", game.id, game.players("+"),
                        game.facts.number("score"), game.ranked ? "ranked" : "unranked",
                        is_pending ? "being checked" : game.verdict),
            lines_of(
                (game.verdict_reason.empty() ? "" : as_sentence(game.verdict_reason) + "\n\n") +
                dump));
        if (is_pending) {
          verdict_timer_.start(verdict_wait_ *= 2, [this] { on_shown(); });
        }
      });
}

void GamePage::on_other_key(protocol::Key key) {
  if (key == protocol::key_of('r')) {
    session().open<ReplayPage>(viewing_, sql::LiveId::of_game(game_id_));
  } else if (key == protocol::key_of('w') && awaits_last_words_) {
    session().open(last_words_form(session(), viewing_.limiter, game_id_));
  }
}

}  // namespace gloam::daemon
