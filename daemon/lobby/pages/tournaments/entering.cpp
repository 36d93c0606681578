#include "daemon/lobby/pages/tournaments/entering.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>

#include "daemon/base/system/text.hpp"
#include "daemon/lobby/widgets/form_page.hpp"
#include "daemon/lobby/widgets/menu_page.hpp"
#include "daemon/tournaments/running/captain_actions.hpp"
#include "daemon/tournaments/running/wording.hpp"

namespace gloam::daemon {
namespace {

class PlayQuestion : public MenuPage {
 public:
  PlayQuestion(Session& session, const Tournament& tournament, Participation part,
               std::string warning)
      : MenuPage(session, title_of(tournament)),
        name_(tournament.row.name),
        modes_(tournament.rules.modes),
        part_(std::move(part)),
        warning_(std::move(warning)) {}

 private:
  std::vector<std::string> preamble() const override {
    return wrapped(warning_, std::max(20, session().size().columns - 6));
  }

  // A stray Enter must not spend an attempt, so the harmless choice is first.
  std::vector<Choice> choices() override {
    std::vector<Choice> menu{{'n', "Not now", "", [this] { session().go_back(); }}};
    for (const std::string& mode : modes_) {
      const bool is_only = modes_.size() == 1;
      menu.push_back({is_only            ? 'y'
                      : menu.size() < 10 ? static_cast<char>('0' + menu.size())
                                         : '\0',
                      is_only
                          ? "Yes, play"
                          : (part_.unfinished_modes.contains(mode) ? "Resume " : "Play ") + mode,
                      "", [this, mode] { session().play({.mode = mode, .tournament = name_}); }});
    }
    return menu;
  }

  std::string name_;
  std::vector<std::string> modes_;
  Participation part_;
  std::string warning_;
};

bool is_uninvited(const Rules& rules, const std::string& player) {
  return !rules.invited.empty() &&
         std::ranges::count(rules.invited, lower_case(player), lower_case) == 0;
}

std::string warning_before_play(const Rules& rules, const Participation& part) {
  if (part.is_outside_standings) {
    return outside_standings_notice;
  }
  std::vector<std::string> warnings;
  if (!part.has_unfinished_game() && rules.attempts == part.attempts_used + 1) {
    warnings.push_back(fmt::format(
        "This spends your {} attempt. You can save the game and come back to it until {}.",
        rules.attempts == 1 ? "only" : "last", moment_text(rules.end)));
  }
  if (rules.blitz) {
    warnings.push_back(
        fmt::format("The clock will run: you have {} seconds for each move, and then your bank of "
                    "spare time. When both are spent, your character waits.",
                    rules.blitz->move_seconds));
  }
  return joined(warnings, "\n\n");
}

std::unique_ptr<Page> joining_form(Session& session, const Tournament& tournament,
                                   FormPage::Field field,
                                   std::optional<std::string> Joining::*answered) {
  return form(session,
              {.title = title_of(tournament),
               .fields = {std::move(field)},
               .work = [account = session.account().value(), name = tournament.row.name, answered](
                           sql::Connection& database, const FormPage::Answers& answers) {
                 Joining joining;
                 joining.*answered = answers[0];
                 return saying(printable(join_tournament(database, account, name, joining)));
               }});
}

}  // namespace

std::string obstacle_to_playing(const Tournament& tournament, const Participation& part) {
  const Rules& rules = tournament.rules;
  if (part.entrant && !part.entrant->disqualification.empty()) {
    return "you are disqualified: " + printable(part.entrant->disqualification);
  }
  if (tournament.row.phase == "closing" || tournament.row.phase == "closed") {
    return "play is over";
  }
  if (!part.entrant && is_uninvited(rules, part.name)) {
    return "entry is by invitation, and you have none";
  }
  if (tournament.row.phase == "upcoming") {
    return "play starts at " + moment_text(rules.start);
  }
  if (!part.has_unfinished_game() && rules.attempts > 0 && part.attempts_used >= rules.attempts) {
    return rules.attempts == 1 ? "you have used your only attempt"
                               : fmt::format("you have used all {} attempts", rules.attempts);
  }
  return "";
}

std::string participation_text(const Tournament& tournament, const Participation& part) {
  std::vector<std::string> sentences{part.entrant ? "You have joined." : "You have not joined."};
  if (const std::string obstacle = obstacle_to_playing(tournament, part); !obstacle.empty()) {
    sentences.push_back(as_sentence(obstacle));
  } else if (part.is_outside_standings) {
    sentences.emplace_back(outside_standings_notice);
  } else if (part.has_unfinished_game()) {
    sentences.emplace_back("Your game waits for you.");
  } else if (tournament.rules.attempts > 0) {
    sentences.push_back(
        fmt::format("Attempts left: {}.", tournament.rules.attempts - part.attempts_used));
  }
  if (part.entrant && !part.entrant->clan.empty()) {
    sentences.push_back("Your clan: " + part.entrant->clan + '.');
    if (!part.clan_members.empty()) {
      sentences.push_back("Its captain: " + part.clan_members.front() + '.');
    }
  } else if (!part.invitations.empty()) {
    sentences.push_back("You are invited to: " + joined(part.invitations, ", ") + '.');
  }
  if (part.entrant && !part.entrant->word.empty()) {
    sentences.push_back("Your word: " + part.entrant->word + '.');
  }
  return printable(joined(sentences, " "));
}

void play_in_tournament(Session& session, const Tournament& tournament, const Participation& part) {
  if (const std::string obstacle = obstacle_to_playing(tournament, part); !obstacle.empty()) {
    throw Refusal(obstacle);
  }
  if (const std::string warning = warning_before_play(tournament.rules, part);
      !warning.empty() || tournament.rules.modes.size() > 1) {
    session.open<PlayQuestion>(tournament, part, warning);
  } else {
    session.play({.tournament = tournament.row.name});
  }
}

std::unique_ptr<Page> seed_word_form(Session& session, const Tournament& tournament) {
  if (!tournament.rules.shares_seed) {
    throw Refusal("each game here has a seed of its own, so there is none to add a word to");
  }
  if (tournament.row.phase != "upcoming") {
    throw Refusal("the seed was fixed at the start, so it is too late for a word");
  }
  return joining_form(session, tournament,
                      {.label = "Your word",
                       .hint = "It is mixed into the seed, so that the operator cannot choose the "
                               "dungeon. Anyone can read it in the ledger."},
                      &Joining::word);
}

std::unique_ptr<Page> clan_form(Session& session, const Tournament& tournament) {
  const std::optional<ClanRules>& clans = tournament.rules.clans;
  if (!clans) {
    throw Refusal("this tournament has no clans");
  }
  if (std::time(nullptr) >= clans->freeze) {
    throw Refusal("the clans were frozen at " + moment_text(clans->freeze));
  }
  return joining_form(
      session, tournament,
      {.label = "Clan",
       .hint = "Name a clan to join it, or to found it if it is new. No name leaves your clan."},
      &Joining::clan);
}

std::unique_ptr<Page> captain_form(Session& session, Limiter& limiter, const Tournament& tournament,
                                   bool invites) {
  const sql::Account captain = session.account().value();
  return form(
      session,
      {.title = title_of(tournament),
       .fields = {{.label = invites ? "Invite" : "Remove",
                   .hint = "Name a player. Your clan then takes only those whom you invite."}},
       .admit = [&limiter, captain] { limiter.count_message(captain); },
       .work =
           [captain, name = tournament.row.name, invites](sql::Connection& database,
                                                          const FormPage::Answers& answers) {
             return saying((invites ? invite_to_clan : remove_from_clan)(database, captain, name,
                                                                         answers[0]));
           }});
}

}  // namespace gloam::daemon
