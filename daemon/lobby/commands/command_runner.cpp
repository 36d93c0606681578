#include "daemon/lobby/commands/command_runner.hpp"

#include "daemon/accounts/accounts.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/lobby/commands/game_json.hpp"
#include "daemon/play/secrecy.hpp"
#include "daemon/tournaments/running/entrant_actions.hpp"
#include "daemon/viewing/sharing/checking_commands.hpp"
#include "game/protocol/ledger/entry_lists.hpp"
#include "sql/store/boards/boards.hpp"
#include "sql/store/games/game_records.hpp"
#include "sql/store/games/retention.hpp"
#include "sql/store/guests/guest_sittings.hpp"
#include "sql/store/ledger/ledger.hpp"
#include "sql/store/ledger/server_keys.hpp"

namespace gloam::daemon {
namespace {

using Verb = RemoteCommand::Verb;

sql::GameList listed_games(sql::Connection& database, const RemoteCommand& command) {
  if (command.verb == Verb::who) {
    sql::GameList games = sql::live_games(database);
    for (sql::GameSummary& guest : sql::live_guest_games(database)) {
      if (!existing_account(database, guest.player).refuses_watchers) {
        games.push_back(std::move(guest));
      }
    }
    return games;
  }
  if (command.verb == Verb::scores) {
    return sql::top_scores(database, command.limit, command.board);
  }
  if (command.subject.empty()) {
    return sql::recent_games(database, command.limit);
  }
  return sql::games_of(database, existing_account(database, command.subject), command.limit);
}

std::string dump_or_replay(sql::Connection& database, Verb verb, std::int64_t id,
                           const std::optional<sql::Account>& reader, const std::string& site) {
  const auto game = sql::find_game(database, id);
  const std::string name = "game " + std::to_string(id);
  if (!game) {
    throw Refusal(sql::why_no_game(database, id));
  }
  if (verb == Verb::dump) {
    if (!game->has_ended()) {
      throw Refusal(name + " has not ended, so it has no dump yet");
    }
    if (const auto withholding = sql::withholding_of(database, id, reader);
        withholding && !withholding->may_see) {
      throw Refusal(why_withheld(*withholding));
    }
    return with_checking_commands(sql::dump_of(database, *game), site,
                                  protocol::fingerprint(sql::signing_key(database).public_key()),
                                  *game);
  }
  auto file = sql::replay_file_of(database, *game);
  if (!file) {
    throw Refusal(game->is_withheld || game->has_ended()
                      ? why_secret(database, id)
                      : name + " has not ended, and its seed is secret until it does");
  }
  return std::move(*file);
}

}  // namespace

void refuse(Link& link, bool has_terminal, int exit_status, const std::string& message) {
  link.close(exit_status, "gloam: " + message + (has_terminal ? "\r\n" : "\n"));
}

CommandRunner::CommandRunner(const Parts& parts, Link& link, const RemoteCommand& command,
                             const Caller& caller)
    : parts_(parts),
      workers_(parts.workers.on_behalf_of(caller.requester())),
      link_(link),
      has_terminal_(caller.terminal.has_value()),
      reader_(caller.account) {
  if (has_terminal_ && (command.verb == Verb::replay || command.verb == Verb::engine)) {
    throw UsageError("that is a binary file: leave out ssh's -t, and redirect it with > FILE");
  }
  if (command.verb == Verb::help) {
    send_text(std::string(remote_help()) + guest_games_help(parts.catalogue.entries()));
  } else if (command.verb == Verb::export_data) {
    if (!caller.account) {
      throw UsageError("that needs an account: ssh NAME@HOST export");
    }
    workers().run(
        Lane::downloads,
        [account = *caller.account](sql::Connection& database) {
          return sql::export_account(database, in_good_standing(database, account));
        },
        lifetime_.guard([this](const std::string& document) { send_text(document); }),
        failure_handler());
  } else if (command.verb == Verb::tournament) {
    begin_tournament_request(command.request, caller);
  } else if (command.verb == Verb::options) {
    begin_options(command);
  } else if (command.verb == Verb::ledger) {
    workers().run(
        Lane::lists,
        [command](sql::Connection& database) {
          return protocol::entries_as_json(
              command.tournament.empty()
                  ? sql::ledger_after(database, command.after_index, command.limit)
                  : sql::tournament_entries_after(
                        database, existing_tournament(database, command.tournament).row.name,
                        command.after_index, command.limit));
        },
        lifetime_.guard([this](const std::string& document) { send_text(document); }),
        failure_handler());
  } else if (command.verb == Verb::engine) {
    fetch_engine(command.subject);
  } else if (command.verb == Verb::dump || command.verb == Verb::replay) {
    fetch_game(command);
  } else {
    list(command);
  }
}

void CommandRunner::list(const RemoteCommand& command) {
  const Listing listing = command.verb == Verb::who      ? Listing::live
                          : command.verb == Verb::scores ? Listing::scores
                                                         : Listing::games;
  workers().run(
      Lane::lists,
      [command, reader = reader_](sql::Connection& database) {
        sql::GameList games = listed_games(database, command);
        sql::reveal_facts_to(database, games, reader);
        return games;
      },
      lifetime_.guard([this, listing, wants_json = command.wants_json,
                       by = command.board.by](sql::GameList games) {
        parts_.lister.update_from_feeds(games);
        if (wants_json) {
          send_text(games_as_json(games));
        } else if (games.empty()) {
          send_text(empty_table_text(listing));
        } else {
          const GameTable table = tabulate(listing, games, by);
          send_text(table.heading + '\n' + joined(table.rows, "\n"));
        }
      }),
      failure_handler());
}

void CommandRunner::fetch_game(const RemoteCommand& command) {
  const auto id = protocol::parse_integer(command.subject);
  if (!id) {
    throw UsageError("a game's ID is a number, not " + in_quotes(command.subject));
  }
  workers().run(
      command.verb == Verb::replay ? Lane::downloads : Lane::lists,
      [verb = command.verb, id, site = parts_.catalogue.site_url(), reader = reader_](
          sql::Connection& database) { return dump_or_replay(database, verb, *id, reader, site); },
      lifetime_.guard([this](std::string bytes) { send_document(std::move(bytes)); }),
      failure_handler());
}

void CommandRunner::fetch_engine(const std::string& ruleset) {
  workers().run(
      Lane::downloads,
      [&archive = parts_.archive, ruleset](sql::Connection& database) {
        const auto engine =
            is_ruleset_name(ruleset) ? archive.find(database, ruleset) : std::nullopt;
        if (!engine) {
          throw Refusal("there is no engine of ruleset " + in_quotes(ruleset) + " here");
        }
        return engine->image;
      },
      lifetime_.guard([this](std::shared_ptr<const EngineImage> image) {
        engine_ = std::move(image);
        unsent_ = engine_->program();
        send_more();
      }),
      failure_handler());
}

OnFailure CommandRunner::failure_handler() {
  return lifetime_.guard([this](const Failure& failure) {
    refuse(link_, has_terminal_, failure.is_refusal ? 1 : 2, failure.message);
  });
}

void CommandRunner::send_document(std::string bytes) {
  if (has_terminal_) {
    send_text(bytes);
    return;
  }
  unsent_ = bytes_ = std::move(bytes);
  send_more();
}

// There is no pseudo-terminal at this end to add the carriage returns.
void CommandRunner::send_text(std::string_view text) {
  for (const std::string& line : lines_of(text)) {
    bytes_ += line + (has_terminal_ ? "\r\n" : "\n");
  }
  unsent_ = bytes_;
  send_more();
}

// Output is sent in pieces, so that a client that stops reading holds no copy of an engine.
void CommandRunner::send_more() {
  const std::string_view piece = unsent_.substr(0, 32 * 1024);
  unsent_.remove_prefix(piece.size());
  link_.write(piece);
  if (unsent_.empty()) {
    link_.close(0, "");
  }
}

}  // namespace gloam::daemon
