#include "daemon/lobby/pages/games/party_pages.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "daemon/base/system/text.hpp"
#include "daemon/lobby/frame/style.hpp"
#include "daemon/lobby/pages/games/mode_page.hpp"
#include "daemon/lobby/widgets/form_page.hpp"
#include "daemon/lobby/widgets/menu_page.hpp"
#include "daemon/play/gather_party.hpp"
#include "game/protocol/log/party.hpp"
#include "sql/store/games/parties.hpp"

namespace gloam::daemon {
namespace {

/// These are in the order of protocol::party_clocks.
constexpr std::array clock_meanings{"15 s, once another waits", "15 s, once most have moved",
                                    "none"};

class GatheringPage : public Page {
 public:
  GatheringPage(Session& lobby, EngineArchive& archive, Limiter& limiter, PlayRequest request)
      : Page(lobby),
        archive_(archive),
        limiter_(limiter),
        request_(std::move(request)),
        timer_(lobby.loop()) {}

  void on_shown() override { ask(); }

  void on_key(protocol::Key key) override {
    if (style::means_back(key)) {
      timer_.cancel();
      fetch(
          [account = *session().account()](sql::Connection& database) {
            sql::withdraw_invitations(database, {account});
            return true;
          },
          [this](bool) { session().go_back(); });
    }
  }

  void draw(protocol::Screen& screen) override {
    style::draw_frame(screen, "Gathering your party", "q: stop waiting");
    int row = style::first_row;
    for (const std::string& sentence : news_) {
      for (const std::string& line :
           wrapped(sentence, std::max(20, screen.size().columns - 2 * style::margin))) {
        screen.write(style::margin, row++, line, style::plain);
      }
    }
    screen.write(style::margin, row + 1,
                 news_.empty() ? "" : "The game starts by itself when all have accepted.",
                 style::plain);
  }

 private:
  void ask() {
    const Limits& limits = limiter_.limits();
    // The first round only looks, so that resuming a game does not count as a message.
    const bool tells_others = ++rounds_ == 2 && may_send_message();
    fetch(
        [&archive = archive_,
         rules = StartingRules{limits.game_starts_per_hour, limits.storage_mib},
         account = *session().account(), request = request_,
         tells_others](sql::Connection& database) {
          return gather_party(database, archive, rules, account, request, tells_others);
        },
        [this](Gathering gathering) {
          news_ = std::move(gathering.news);
          if (gathering.slot.empty()) {
            timer_.start(std::chrono::milliseconds(500), [this] { ask(); });
          } else {
            session().play({.mode = gathering.slot});
          }
        });
  }

  bool may_send_message() {
    try {
      limiter_.count_message(*session().account());
      return !session().account()->is_muted;
    } catch (const Refusal&) {
      return false;  // The invitation is still in their lobby.
    }
  }

  void on_failure(const Failure& failure) override {
    session().part(failure.is_refusal ? 1 : 2, as_sentence(failure.message));
  }

  EngineArchive& archive_;
  Limiter& limiter_;
  PlayRequest request_;
  Timer timer_;
  std::vector<std::string> news_;
  int rounds_ = 0;
};

class PartyPage : public MenuPage {
 public:
  PartyPage(Session& lobby, const EngineArchive& archive)
      : MenuPage(lobby, "Play in a party"), archive_(archive), timer_(lobby.loop()) {}

  void on_shown() override {
    fetch(
        [account = *session().account()](sql::Connection& database) {
          return std::pair(sql::invitations_naming(database, account),
                           sql::own_unfinished_games(database, account));
        },
        [this](auto found) {
          std::tie(invitations_, games_) = std::move(found);
          timer_.start(std::chrono::seconds(2), [this] { on_shown(); });
        });
  }

 private:
  std::vector<std::string> preamble() const override {
    return {"Two to four players go down together, in one dungeon."};
  }

  std::vector<Choice> choices() override {
    std::vector<Choice> menu;
    const auto next_digit = [&] {
      return menu.size() < 9 ? static_cast<char>('1' + menu.size()) : '\0';
    };
    for (const sql::Invitation& invitation : invitations_) {
      // Of those who wait for the same game, one is listed: the one who chose its clock, if any
      // did.
      const auto is_listed_instead = [&](const sql::Invitation& other) {
        return other.mode == invitation.mode && other.seed_text == invitation.seed_text &&
               other.from != session().account()->name &&
               std::ranges::equal(other.members, invitation.members, {}, &sql::Account::id,
                                  &sql::Account::id) &&
               std::pair(other.clock.empty(), other.from) <
                   std::pair(invitation.clock.empty(), invitation.from);
      };
      if (invitation.from != session().account()->name &&
          std::ranges::none_of(invitations_, is_listed_instead)) {
        menu.push_back(accepting(next_digit(), invitation));
      }
    }
    for (const sql::GameSummary& game : games_) {
      if (game.slot.starts_with(sql::party_slot)) {
        menu.push_back(
            {next_digit(), "Resume your " + game.mode + (game.is_practice() ? " practice" : ""),
             game.state == "live" ? "under way" : progress_text(game),
             [this, slot = game.slot] { session().play({.mode = slot}); }, game.players(", ")});
      }
    }
    for (const std::string& mode :
         protocol::split_words(archive_.current().engine.hello.text("party_modes"))) {
      menu.push_back({key_for_mode(mode, menu), "Invite to the " + mode, "",
                      [this, mode] { ask_for_names(mode); }});
    }
    menu.push_back({'t', "Time-outs in a fight", clock_meanings.at(clock_),
                    [this] { clock_ = (clock_ + 1) % clock_meanings.size(); }});
    return menu;
  }

  Choice accepting(char key, const sql::Invitation& invitation) {
    PlayRequest request{.mode = invitation.mode,
                        .seed_text = invitation.seed_text.empty()
                                         ? std::nullopt
                                         : std::optional(invitation.seed_text)};
    for (const sql::Account& member : invitation.members) {
      if (member.id != session().account()->id) {
        request.with.push_back(member.name);
      }
    }
    const auto clock =
        static_cast<std::size_t>(std::ranges::find(protocol::party_clocks, invitation.clock) -
                                 protocol::party_clocks.begin());
    return {key, fmt::format("Join {}'s {}", invitation.from, invitation.mode),
            request.seed_text ? "practice" : "ranked", [this, request] { session().play(request); },
            fmt::format("With {}. Time-outs: {}.", joined(request.with, ", "),
                        clock_meanings.at(clock % clock_meanings.size()))};
  }

  void ask_for_names(const std::string& mode) {
    session().open(form(
        session(),
        {.title = "Invite to the " + mode,
         .fields = {{.label = "Companions",
                     .hint = "One to three names, with spaces between them."}},
         .work = [mode, clock = std::string(protocol::party_clocks.at(clock_))](
                     sql::Connection&, const FormPage::Answers& answers) -> FormPage::FollowUp {
           std::string names = answers[0];
           std::ranges::replace(names, ',', ' ');
           const PlayRequest request{
               .mode = mode, .with = protocol::split_words(names), .clock = clock};
           if (request.with.empty()) {
             throw Refusal("name at least one companion");
           }
           return [request](Session& lobby) { lobby.play(request); };
         }}));
  }

  const EngineArchive& archive_;
  Timer timer_;
  std::vector<sql::Invitation> invitations_;
  sql::GameList games_;
  std::size_t clock_ = 0;
};

}  // namespace

std::unique_ptr<Page> party_page(Session& session, const EngineArchive& archive) {
  return std::make_unique<PartyPage>(session, archive);
}

std::unique_ptr<Page> gathering_page(Session& session, EngineArchive& archive, Limiter& limiter,
                                     PlayRequest request) {
  return std::make_unique<GatheringPage>(session, archive, limiter, std::move(request));
}

}  // namespace gloam::daemon
