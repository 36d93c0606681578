#include "daemon/lobby/commands/command_line.hpp"

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include "daemon/base/system/text.hpp"
#include "daemon/lobby/commands/game_tables.hpp"
#include "game/protocol/log/party.hpp"

namespace gloam::daemon {
namespace {

void add_tournament_verbs(CLI::App& parent, TournamentRequest& request) {
  using Asked = TournamentRequest::Verb;
  parent.require_subcommand(0, 1);
  const auto add = [&](const char* name, Asked verb) {
    return parent.add_subcommand(name)->callback([&request, verb] { request.verb = verb; });
  };
  const auto add_named = [&](const char* name, Asked verb) {
    CLI::App* const app = add(name, verb);
    app->add_option("NAME", request.name)->required();
    return app;
  };
  add("list", Asked::list)->add_flag("--json", request.wants_json);
  add_named("show", Asked::show)->add_flag("--json", request.wants_json);
  CLI::App* const join = add_named("join", Asked::join);
  join->add_option_function<std::string>("--word",
                                         [&](const std::string& word) { request.word = word; });
  join->add_option_function<std::string>("--clan",
                                         [&](const std::string& clan) { request.clan = clan; });
  join->add_flag_callback("--no-clan", [&] { request.clan = ""; });
  add_named("bundle", Asked::bundle);
  add("create", Asked::create);
  add("amend", Asked::amend);
  add_named("close", Asked::close);
  const auto add_for_player = [&](const char* name, Asked verb) {
    CLI::App* const app = add_named(name, verb);
    app->add_option("PLAYER", request.player)->required();
    return app;
  };
  add_named("clan", Asked::clan);
  add_for_player("invite", Asked::invite);
  add_for_player("remove", Asked::remove);
  CLI::App* const disqualify = add_for_player("disqualify", Asked::disqualify);
  for (CLI::App* const ruling : {disqualify, add_for_player("reinstate", Asked::reinstate)}) {
    ruling->add_flag("--yes", request.is_confirmed);
    ruling
        ->add_option_function<std::vector<std::string>>(
            "REASON", [&](const auto& words) { request.reason = joined(words, " "); })
        ->required();
  }
}

}  // namespace

RemoteCommand parse_remote_command(const std::string& line) {
  using Verb = RemoteCommand::Verb;
  constexpr int most_listed = 1000;
  RemoteCommand command;
  CLI::App app;
  app.require_subcommand(0, 1);
  const auto add = [&](const char* name, Verb verb) {
    return app.add_subcommand(name)->callback([&command, verb] { command.verb = verb; });
  };
  const auto add_list = [&](const char* name, Verb verb) {
    CLI::App* const list = add(name, verb);
    list->add_flag("--json", command.wants_json);
    return list;
  };
  add("help", Verb::help);
  CLI::App* const play = add("play", Verb::play);
  play->add_option("MODE", command.subject);
  play->add_flag("--spoken", command.is_spoken);
  play->add_option_function<std::string>(
      "--seed", [&](const std::string& text) { command.seed_text = text; });
  play->add_option("--tournament", command.tournament)->excludes("--seed");
  play->add_option("--with", command.with)
      ->delimiter(',')
      ->allow_extra_args(false)
      ->excludes("--tournament");
  play->add_option("--clock", command.clock)
      ->check(CLI::IsMember(
          std::vector<std::string>(protocol::party_clocks.begin(), protocol::party_clocks.end())))
      ->needs("--with");
  add_tournament_verbs(*add("tournament", Verb::tournament), command.request);
  add_list("who", Verb::who);
  CLI::App* const games = add_list("games", Verb::games);
  games->add_option("NAME", command.subject);
  CLI::App* const scores = add_list("scores", Verb::scores);
  scores->add_option("--mode", command.board.mode);
  scores->add_option_function<std::string>("--by", [&](const std::string& order) {
    command.board.by = lower_case(order);
    if (std::ranges::count(sql::board_orders, command.board.by) == 0) {
      throw UsageError("--by is score, turns, time or streak, not " + in_quotes(order));
    }
  });
  scores->add_flag("--bots", command.board.is_for_bots);
  scores->add_option_function<std::string>("--period", [&](const std::string& name) {
    const auto* const period = std::ranges::find(periods, lower_case(name), &Period::name);
    if (period == periods.end()) {
      throw UsageError("--period is day, week, month, year or all, not " + in_quotes(name));
    }
    command.board.days = period->days;
  });
  add("watch", Verb::watch)->add_option("NAME", command.subject)->required();
  CLI::App* const options = add("options", Verb::options);
  options->add_option("GAME", command.subject)->required();
  options->add_option("NAME", command.player);
  options->add_flag("--set", command.sets_options)->excludes("NAME");
  add("export", Verb::export_data);
  CLI::App* const ledger = add_list("ledger", Verb::ledger);
  ledger->add_option("--tournament", command.tournament);
  ledger->add_option("--after", command.after_index)
      ->check(CLI::Range(std::int64_t{0}, std::numeric_limits<std::int64_t>::max()));
  for (CLI::App* const list : {ledger, games, scores}) {
    list->add_option("--limit", command.limit)->check(CLI::Range(1, most_listed));
  }
  add("dump", Verb::dump)->add_option("ID", command.subject)->required();
  add("replay", Verb::replay)->add_option("ID", command.subject)->required();
  add("engine", Verb::engine)->add_option("RULESET", command.subject)->required();

  try {
    app.parse(line, false);
  } catch (const CLI::CallForHelp&) {
    return {};
  } catch (const CLI::Error& error) {
    const std::string_view words = trimmed(line);
    throw UsageError((app.get_subcommands().empty()
                          ? "there is no command " + in_quotes(words.substr(0, words.find(' ')))
                          : printable(error.what())) +
                     "; try: help");
  }
  command.board.mode = printable(lower_case(command.board.mode));
  return command;
}

std::string_view remote_help() {
  return R"(Gloam's commands, as in: ssh play@HOST scores

  who [--json]                        games being played now
  scores [--limit N] [--json]         verified ranked games, best first
    [--mode MODE] [--period day|week|month|year] [--bots]
         [--by score|turns|time|streak]
  games [NAME] [--limit N] [--json]   games, newest first (* is unranked)
  dump ID                             how a game ended
  replay ID > game.gloam              its replay file, for: gloam verify game.gloam
  engine RULESET > gloam-engine       the engine that checks a ruleset's replays
  ledger [--after INDEX] [--limit N]  the public ledger, oldest first, as JSON
         [--tournament NAME]
  watch NAME                          that player's game, live (needs ssh -t)
  export > me.json                    all about your account (as NAME@HOST)

With an account and a terminal, as in: ssh -t NAME@HOST play

  play [MODE]                         resume, or start a game
  play [MODE] --seed TEXT             practise on a seed ("'two words'" so quoted)
  play [MODE] --spoken                lines of text, for a screen reader
  play practice                       resume that
  play MODE --with NAME[,NAME...]     start or resume a game with up to three others
       [--clock move|most|none]       when a late member's move is made for them
  play --tournament NAME [MODE]       resume or start your game in a tournament

Tournaments, as in: ssh NAME@HOST tournament join winter-cup

  tournament list [--json]
  tournament show NAME [--json]       its rules and standings
  tournament join NAME [--word WORD] [--clan CLAN | --no-clan]
  tournament clan NAME                your clan, or your invitations
  tournament (invite | remove) NAME PLAYER      as its captain
  tournament bundle NAME > cup.tar    once it has closed, for gloam audit

For organisers

  tournament (create | amend) < cup.toml
  tournament close NAME
  tournament disqualify NAME PLAYER REASON [--yes]
  tournament reinstate NAME PLAYER REASON
)";
}

std::string guest_games_help(const std::vector<GuestEntry>& entries) {
  if (entries.empty()) {
    return "";
  }
  std::string help = "\nOther games, as in: ssh -t NAME@HOST play " + entries.back().name + "\n\n";
  for (const GuestEntry& entry : entries) {
    help += fmt::format("  play {:<31}{}\n", entry.name, entry.title);
  }
  return help +
         "  options GAME [NAME] > FILE          your options file, or that player's\n"
         "  options GAME --set < FILE           replace yours\n";
}

}  // namespace gloam::daemon
