#include <CLI/CLI.hpp>
#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "daemon/base/system/spelling.hpp"
#include "daemon/base/system/text.hpp"
#include "game/protocol/wire/crypto.hpp"
#include "ops/cli/commands/audit.hpp"
#include "ops/cli/commands/backup.hpp"
#include "ops/cli/commands/commands.hpp"
#include "ops/cli/commands/engine.hpp"
#include "ops/cli/commands/guest.hpp"
#include "ops/cli/commands/host_key.hpp"
#include "ops/cli/commands/import.hpp"
#include "ops/cli/commands/ledger.hpp"
#include "ops/cli/commands/replay.hpp"
#include "ops/cli/commands/status.hpp"
#include "ops/cli/commands/tournament.hpp"
#include "ops/cli/settings/settings_flags.hpp"
#include "sql/store/accounts/names.hpp"

namespace gloam::ops {
namespace {

/// Rewords the error, because CLI11's own message does not suggest a valid command.
std::string cause_of(const CLI::ParseError& error, const CLI::App& app) {
  if (const auto chosen = app.get_subcommands(); !chosen.empty()) {
    return cause_of(error, *chosen.front());
  }
  std::vector<std::string> names;
  for (const CLI::App* const command : app.get_subcommands({})) {
    names.push_back(command->get_name());
  }
  const std::vector<std::string> words = app.remaining();
  if (names.empty() ||
      (words.empty() ? error.get_name() != "RequiredError" : words.front().starts_with('-'))) {
    return error.what();
  }
  if (words.empty()) {
    return app.get_name() + " needs one of: " + daemon::joined(names, ", ");
  }
  const std::vector<std::string_view> known(names.begin(), names.end());
  return "there is no command " + daemon::in_quotes(words.front()) + "; the nearest is " +
         std::string(daemon::nearest_word(words.front(), known));
}

/// The `gloam` command: its flags, and what each subcommand runs.
class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", "gloam " GLOAM_VERSION);
    app_.require_subcommand(0, 1);
    add_serve();
    add(app_, "check-settings", "Say what is wrong with the settings, if anything",
        check_settings_command);
    add_status();
    add_user();
    add_admin();
    add_play();
    add_replay();
    add_tool("bot", "Let the bot play", bot_command);
    add_tool("map", "Print the floors of a seed",
             [](const Settings&, const auto& arguments) { return map_command(arguments); });
    add_verify();
    add_engine();
    add_tournament();
    add_ledger();
    add_audit();
    add_backup();
    add_host_key();
    add_guest();
    add_import();
    add_bench();
  }

  int run(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::Success& request) {
      return app_.exit(request);
    } catch (const CLI::ParseError& error) {
      throw std::runtime_error(cause_of(error, app_) + "; see --help");
    }
    if (!command_) {
      std::fputs(app_.help().c_str(), stderr);
      return exit_trouble;
    }
    return command_(load_settings(sources_));
  }

 private:
  using Command = std::function<int(const Settings&)>;

  CLI::App& add(CLI::App& parent, const char* name, const char* purpose, const Command& command) {
    CLI::App& app = *parent.add_subcommand(name, purpose);
    app.callback([this, command] { command_ = command; });
    add_settings_flags(app, sources_);
    return app;
  }

  void add_shorthand(CLI::App& app, const char* flag, const char* value_name,
                     const std::string& setting, const char* purpose) {
    app.add_option_function<std::string>(
           flag,
           [this, setting](const std::string& value) {
             sources_.assignments.push_back(setting + '=' + value);
           },
           purpose)
        ->type_name(value_name);
  }

  void add_database_flag(CLI::App& app) {
    add_shorthand(app, "--database", "URL", "database.url",
                  "A PostgreSQL server to use, and not a private one");
  }

  void add_serve() {
    CLI::App& app = add(app_, "serve", "Run the server", serve_command);
    add_database_flag(app);
    add_shorthand(app, "--ssh", "ADDR|off", "ssh.listen", "Where to listen (127.0.0.1:2222)");
    add_shorthand(app, "--telnet", "ADDR|off", "telnet.listen", "Where to listen (127.0.0.1:2323)");
    add_shorthand(app, "--web", "ADDR|off", "web.listen", "Where to listen (127.0.0.1:8080)");
  }

  void add_status() {
    CLI::App& app = add(app_, "status", "Say how the database and its servers are",
                        [this](const Settings& settings) {
                          return status_command(settings, wants_status_as_json_);
                        });
    add_database_flag(app);
    app.add_flag("--json", wants_status_as_json_, "Print one JSON document");
  }

  void add_admin() {
    CLI::App& admin =
        *app_.add_subcommand("admin", "Moderate, with a record")->require_subcommand(1);
    const auto add_list = [&](const char* name, const char* purpose, auto& lines_in) {
      add_database_flag(add(admin, name, purpose, [&lines_in](const Settings& settings) {
        return print_admin_lines(settings, lines_in);
      }));
    };
    add_list("log", "Print the audit log", daemon::audit_lines);
    add_list("bans", "Print the bans and mutes in force", daemon::ban_lines);
    add_list("reports", "Print the open reports", daemon::report_lines);
    add_list("forbidden", "Print the forbidden names", sql::forbidden_names);
    for (const daemon::ModerationAction& measure : daemon::moderation_actions()) {
      CLI::App& app =
          add(admin, measure.name, measure.purpose, [this, &measure](const Settings& settings) {
            order_.remark = daemon::joined(remark_words_, " ");
            return admin_command(settings, measure, order_, is_confirmed_);
          });
      add_database_flag(app);
      if (measure.target_label != nullptr) {
        app.add_option("TARGET", order_.target, measure.target_label)->required();
      }
      for (const char* const label : measure.more_labels) {
        if (label != nullptr) {
          app.add_option_function<std::string>(
                 std::string_view(label) == "Clan" ? "CLAN" : "NEW",
                 [this](const std::string& word) { order_.more.push_back(word); }, label)
              ->required();
        }
      }
      app.add_option("WORDS", remark_words_, measure.remark_label);
      if (measure.takes_duration) {
        app.add_option("--for", order_.duration, "How long it lasts, such as 12h or 7d")
            ->type_name("TIME");
      }
      if (measure.warning != nullptr) {
        app.add_flag("--yes", is_confirmed_, "Do not ask first");
      }
    }
  }

  void add_ledger() {
    CLI::App& ledger = *app_.add_subcommand("ledger", "The public ledger")->require_subcommand(1);
    add_database_flag(add(ledger, "export", "Print it as JSON lines", ledger_export_command));
    add_database_flag(
        add(ledger, "rotate-key", "Replace the signing key", ledger_rotate_key_command));
    CLI::App& app =
        add(ledger, "check", "Check a copy, or the server's own",
            [this](const Settings& settings) { return ledger_check_command(settings, ledger_); });
    add_database_flag(app);
    app.add_option("FILE", ledger_.file, "JSON lines or arrays; - for standard input");
    app.add_option("--key", ledger_.key, "A key that must have signed it")
        ->type_name("FINGERPRINT");
    app.add_option("--receipt", ledger_.receipts, "One that must be in it; may be repeated")
        ->type_name("RECEIPT")
        ->allow_extra_args(false);
    app.add_flag("--json", ledger_.wants_json, "Print one JSON document");
  }

  void add_backup() {
    CLI::App& backup =
        add(app_, "backup", "Write all that the server keeps to one file",
            [this](const Settings& settings) { return backup_command(settings, backup_); });
    add_database_flag(backup);
    backup.add_option("FILE", backup_.file, "- for standard output")->required();
    backup
        .add_option_function<std::string>(
            "--move-to", [this](const std::string& code) { backup_.move_to = code; },
            "Close the database for good, for a move that keeps games ranked")
        ->type_name("CODE");
    add(app_, "move-code", "Print the code for a move into this data folder", move_code_command);
    CLI::App& restore =
        add(app_, "restore", "Fill an empty data folder or database from a backup",
            [this](const Settings& settings) { return restore_command(settings, backup_); });
    add_database_flag(restore);
    restore.add_option("FILE", backup_.file, "- for standard input")->required();
    restore.add_flag("--replace", backup_.replaces, "Lose what the database holds");
    restore.add_flag("--accounts-from-backup", backup_.takes_accounts_from_backup,
                     "Keep no newer accounts, bans or keys");
    restore.add_flag("--not-a-move", backup_.is_not_a_move, "Take a move's backup as any other");
  }

  void add_host_key() {
    CLI::App& parent = *app_.add_subcommand("host-key", "The SSH host keys")->require_subcommand(1);
    add_database_flag(add(parent, "show", "Print their fingerprints", host_key_show_command));
    add_database_flag(
        add(parent, "replace", "Make new ones, after a leak", host_key_replace_command));
    CLI::App& app =
        add(parent, "import", "Take another server's", [this](const Settings& settings) {
          return host_key_import_command(settings, host_key_files_);
        });
    add_database_flag(app);
    app.add_option("FILE", host_key_files_, "Private keys, of different types")->required();
  }

  void add_import() {
    CLI::App& sources =
        *app_.add_subcommand("import", "Move over from another server")->require_subcommand(1);
    CLI::App& app = add(
        sources, "dgamelaunch", "Take its accounts, saves, options, recordings and results",
        [this](const Settings& settings) { return import_dgamelaunch_command(settings, import_); });
    add_database_flag(app);
    app.add_option("PATH", import_.path, "Its chroot, SQLite database or flat file")->required();
    app.add_option_function<std::string>(
           "--root", [this](const std::string& root) { import_.root = root; },
           "Its chroot, if PATH does not tell")
        ->type_name("DIR");
    app.add_option("--host-key", import_.host_key_files, "A private host key; may be repeated")
        ->type_name("FILE")
        ->allow_extra_args(false);
    app.add_option("--adopt", import_.adopted, "An account here that is the old player of its name")
        ->type_name("NAME")
        ->allow_extra_args(false);
    app.add_flag("--dry-run", import_.is_dry_run, "Report, and change nothing");
    app.add_flag("--list-all", import_.lists_all, "A line for each file not taken, however many");
  }

  void add_guest() {
    CLI::App& parent = *app_.add_subcommand("guest", "Hosted games")->require_subcommand(1);
    const auto add_verb = [&](const char* name, const char* purpose, auto command) -> CLI::App& {
      CLI::App& app = add(parent, name, purpose, [this, command](const Settings& settings) {
        return command(settings, guest_);
      });
      add_database_flag(app);
      return app;
    };
    add_verb("list", "List those that are on, and the faults of the others", guest_list_command)
        .add_flag("--json", guest_.wants_json, "Print one JSON document");
    CLI::App& check = add_verb("check", "Play with random keys, and check that the games replay",
                               guest_check_command);
    check.add_option("GAME", guest_.game)->required();
    check.add_option("--games", guest_.games, "How many games to play")
        ->check(CLI::Range(1, 1'000'000));
    check.add_option("--keys", guest_.keys, "The most keys in a game")
        ->check(CLI::Range(1, 100'000));
    check.add_option("--seed", guest_.first_seed, "The first game's seed")
        ->check(CLI::Range(0, 1'000'000'000));
    check.add_option("--type", guest_.phrases, "Keys to type now and then; it can be repeated")
        ->allow_extra_args(false);
    check.add_option("--write-engine", guest_.file, "Write the pinned game to this file");
    check.add_option("--write-replays", guest_.replay_folder,
                     "Write each game's replay file in this folder");
    check.add_flag("--json", guest_.wants_json, "Print one JSON document");
    const auto add_folder_verb = [&](const char* name, const char* purpose, auto command) {
      CLI::App* const app = &add_verb(name, purpose, command);
      app->add_option("GAME", guest_.game)->required();
      app->add_option("NAME", guest_.player)->required();
      return app;
    };
    const CLI::Range numbers(std::int64_t{1}, std::int64_t{1} << 62, "");
    CLI::App* const save =
        add_folder_verb("save", "Write a player's folder as a tar archive", guest_save_command);
    save->add_option("FILE", guest_.file, "- for standard output")->required();
    save->add_option("--earlier", guest_.number, "An earlier folder's number")->check(numbers);
    add_folder_verb("load", "Replace a player's folder with a tar archive", guest_load_command)
        ->add_option("FILE", guest_.file, "- for standard input")
        ->required();
    add_folder_verb("history", "List a player's earlier folders", guest_history_command)
        ->add_flag("--json", guest_.wants_json, "Print one JSON document");
    add_folder_verb("revert", "Go back to an earlier folder", guest_revert_command)
        ->add_option("NUMBER", guest_.number, "As history lists it")
        ->required()
        ->check(numbers);
  }

  void add_replay() {
    CLI::App& app =
        add(app_, "replay", "Play a replay file, or write it in another form",
            [this](const Settings& settings) { return replay_command(settings, replay_); });
    app.add_option("FILE", replay_.file)->required();
    app.add_option("--format", replay_.format, "dump, keys, ttyrec or asciicast");
    app.add_option("--engine", replay_.engine_file, "The engine to use")->type_name("FILE");
  }

  void add_user() {
    CLI::App& user = *app_.add_subcommand("user", "Manage accounts")->require_subcommand(1);
    CLI::App& app = add(user, "add", "Add an account", [this](const Settings& settings) {
      return user_add_command(settings, user_);
    });
    add_database_flag(app);
    app.add_option("NAME", user_.name)->required();
    app.add_flag("--password-stdin", user_.reads_password, "Read its password from standard input");
    app.add_option("--key", user_.key_files, "A file of SSH public keys; may be repeated")
        ->type_name("FILE")
        ->allow_extra_args(false);
    app.add_option("--email", user_.email, "Where to send a recovery code")->type_name("ADDRESS");

    const auto add_report = [&](const char* name, const char* purpose, auto command) -> CLI::App& {
      CLI::App& report = add(user, name, purpose, [this, command](const Settings& settings) {
        return command(settings, user_list_);
      });
      add_database_flag(report);
      report.add_flag("--json", user_list_.wants_json, "Print one JSON document");
      return report;
    };
    CLI::App& list = add_report("list", "List the accounts", user_list_command);
    list.add_option("TEXT", user_list_.text, "A part of a name or an email address");
    list.add_option("--from", user_list_.addresses, "Those that logged in from these addresses")
        ->type_name("RANGE");
    add_report("show", "Describe an account, with its recent logins", user_show_command)
        .add_option("NAME", user_list_.text)
        ->required();
  }

  void add_play() {
    CLI::App& app = add(app_, "play", "Play in this terminal, with no server",
                        [this](const Settings& settings) { return play_command(settings, play_); });
    app.add_option("--mode", play_.mode, "The kind of game")->type_name("MODE");
    app.add_option("--seed", play_.seed_text, "The same text gives the same game");
    app.add_option("--out", play_.out_file, "Where to write the replay")->type_name("FILE");
    app.add_option("--engine", play_.engine_file, "Another game's engine")->type_name("FILE");
  }

  // The tool reads its own arguments, and answers --help.
  void add_tool(const char* name, const char* purpose,
                const std::function<int(const Settings&, const std::vector<std::string>&)>& tool) {
    CLI::App& app = add(app_, name, purpose, [this, name, tool](const Settings& settings) {
      return tool(settings, app_.get_subcommand(name)->remaining());
    });
    app.allow_extras()->set_help_flag();
  }

  void add_verify() {
    CLI::App& app =
        add(app_, "verify", "Check games by replaying their keys",
            [this](const Settings& settings) { return verify_command(settings, verify_); });
    add_database_flag(app);
    app.add_option("FILE", verify_.files, "Replay files");
    app.add_option("--game", verify_.game_id, "A game in the database")->type_name("ID");
    app.add_flag("--all", verify_.is_for_all, "Every ended game in the database");
    app.add_option_function<std::string>(
           "--key", [this](const std::string& key) { verify_.key = key; },
           "Insist that the files are signed by this key")
        ->type_name("FINGERPRINT");
    app.add_option("--engine", verify_.engine_file, "The engine to use")->type_name("FILE");
    app.add_flag("--json", verify_.wants_json, "Print one JSON document");
  }

  void add_engine() {
    using Asked = EngineOptions::Verb;
    CLI::App& parent = *app_.add_subcommand("engine", "Publish rules")->require_subcommand(1);
    const auto add_verb = [&](const char* name, Asked verb, const char* purpose) -> CLI::App& {
      CLI::App& app = add(parent, name, purpose, [this, verb](const Settings& settings) {
        engine_.verb = verb;
        engine_.reason = daemon::joined(remark_words_, " ");
        return engine_command(settings, engine_);
      });
      add_database_flag(app);
      if (verb != Asked::list && verb != Asked::remove && verb != Asked::check) {
        const bool is_add = verb == Asked::add;
        app.add_option_function<std::string>(
               is_add ? "--replaces" : "RULESET",
               [this](const std::string& ruleset) { engine_.ruleset = ruleset; },
               is_add ? "Take over its games, if they replay identically" : "")
            ->type_name("RULESET")
            ->required(!is_add);
      }
      return app;
    };
    add_verb("add", Asked::add, "Begin new games under an engine, on every node")
        .add_option("FILE", engine_.file)
        ->required();
    add_verb("list", Asked::list, "List the stored engines")
        .add_flag("--json", engine_.wants_json, "Print one JSON document");
    add_verb("use", Asked::use, "Begin new games under a stored ruleset");
    add_verb("retire", Asked::retire, "Take a ruleset's games out of the ranking")
        .add_option("REASON", remark_words_, "It is public");
    add_verb("reinstate", Asked::reinstate, "Undo a retirement");
    add_verb("remove", Asked::remove, "Take an added game off the menu")
        .add_option("GAME", engine_.game)
        ->required();
    add_verb("check", Asked::check, "Check that an engine follows the protocol")
        .add_option("FILE", engine_.file)
        ->required();
  }

  void add_tournament() {
    using Asked = daemon::TournamentRequest::Verb;
    CLI::App& parent = *app_.add_subcommand("tournament", "Run tournaments")->require_subcommand(1);
    const auto add_verb = [&](const char* name, Asked verb, const char* purpose) -> CLI::App& {
      CLI::App& app = add(parent, name, purpose, [this, verb](const Settings& settings) {
        tournament_.verb = verb;
        tournament_.reason = daemon::joined(remark_words_, " ");
        return tournament_command(settings, tournament_, tournament_file_);
      });
      add_database_flag(app);
      if (verb == Asked::create || verb == Asked::amend) {
        app.add_option("FILE", tournament_file_, "Its rules, in TOML")->required();
      } else if (verb != Asked::list) {
        app.add_option("NAME", tournament_.name)->required();
      }
      if (verb == Asked::list || verb == Asked::show) {
        app.add_flag("--json", tournament_.wants_json, "Print one JSON document");
      }
      return app;
    };
    add_verb("create", Asked::create, "Announce one");
    add_verb("list", Asked::list, "List them");
    add_verb("show", Asked::show, "Print one's rules and standings");
    add_verb("amend", Asked::amend, "Replace one's rules");
    add_verb("close", Asked::close, "End one's games now, and reveal it");
    CLI::App& disqualify = add_verb("disqualify", Asked::disqualify, "Take a player out of one");
    disqualify.add_flag("--yes", tournament_.is_confirmed, "Do not ask first");
    for (CLI::App* const ruling :
         {&disqualify, &add_verb("reinstate", Asked::reinstate, "Undo a disqualification")}) {
      ruling->add_option("PLAYER", tournament_.player)->required();
      ruling->add_option("REASON", remark_words_, "It is public")->required();
    }
    add_verb("bundle", Asked::bundle, "Write a closed one's audit bundle")
        .add_option("FILE", tournament_file_)
        ->required();
  }

  void add_audit() {
    CLI::App& app =
        add(app_, "audit", "Check a tournament, from its ledger and games to its standings",
            [this](const Settings& settings) { return audit_command(settings, audit_); });
    add_database_flag(app);
    app.add_option("FILE", audit_.files, "Audit bundles, or replay files");
    // An empty value, as from an unset variable, must not pass for no option.
    const auto add_text = [&](const char* flag, const char* value_name,
                              std::optional<std::string>& text, const char* purpose) {
      app.add_option_function<std::string>(
             flag, [&text](const std::string& value) { text = value; }, purpose)
          ->type_name(value_name);
    };
    add_text("--tournament", "NAME", audit_.tournament, "A closed tournament in the database");
    add_text("--key", "FINGERPRINT", audit_.key, "Insist on this signing key");
    add_text("--engine", "FILE", audit_.engine_file, "An engine that you built");
    add_text("--ledger", "FILE", audit_.ledger_file,
             "A later copy of the ledger, to see if a bundle is superseded");
    add_text("--report", "FILE", audit_.report_file,
             "Also write the report here; as JSON if the name ends in .json");
    app.add_option("--receipt", audit_.receipts, "Look for a player's receipt; may be repeated")
        ->type_name("RECEIPT")
        ->allow_extra_args(false);
    app.add_flag("--no-luck", audit_.skips_luck, "Leave out the luck test, which takes longest");
    app.add_flag("--json", audit_.wants_json, "Print one JSON document");
  }

  // All its flags, including those for settings, are left for `gloam-bench` to read.
  void add_bench() {
    CLI::App& app = *app_.add_subcommand("bench", "Measure this build, on a server of its own");
    app.allow_extras()->set_help_flag();
    app.callback([&app] { bench_command(app.remaining()); });
  }

  CLI::App app_{"Gloam: a public roguelike server where anyone can check any score", "gloam"};
  Command command_;
  SettingSources sources_;
  bool wants_status_as_json_ = false;
  UserAddOptions user_;
  UserListOptions user_list_;
  daemon::ModerationRequest order_;
  bool is_confirmed_ = false;
  std::vector<std::string> remark_words_;
  PlayOptions play_;
  ReplayOptions replay_;
  LedgerCheckOptions ledger_;
  BackupOptions backup_;
  std::vector<std::string> host_key_files_;
  GuestCommandOptions guest_;
  ImportOptions import_;
  VerifyOptions verify_;
  EngineOptions engine_;
  daemon::TournamentRequest tournament_;
  std::string tournament_file_;
  AuditOptions audit_;
};

// If a standard descriptor were closed, a socket opened later would get its number.
void ensure_standard_descriptors() {
  for (int descriptor = 0; descriptor <= STDERR_FILENO; ++descriptor) {
    if (fcntl(descriptor, F_GETFD) < 0) {
      open("/dev/null", O_RDWR);
    }
  }
}

}  // namespace
}  // namespace gloam::ops

int main(int argc, char** argv) {
  using namespace gloam;
  ops::ensure_standard_descriptors();
  std::signal(SIGPIPE, SIG_IGN);
  try {
    protocol::start_crypto();
    return ops::CommandLine().run(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "gloam: %s\n", daemon::one_line(error.what()).c_str());
    return ops::exit_trouble;
  }
}
