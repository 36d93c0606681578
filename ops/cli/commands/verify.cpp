#include <fmt/core.h>

#include <functional>

#include "daemon/base/system/files.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/engines/host/repair_label.hpp"
#include "daemon/engines/verifier/stored_games.hpp"
#include "ops/cli/commands/commands.hpp"
#include "ops/cli/commands/findings.hpp"
#include "ops/cli/local/known_keys.hpp"
#include "ops/cli/local/local_engines.hpp"
#include "ops/cli/storage/storage.hpp"
#include "sql/store/engines/rulesets.hpp"
#include "sql/store/games/retention.hpp"

namespace gloam::ops {
namespace {

using Found = std::function<void(Finding)>;

struct VerifyContext {
  const daemon::Sandbox& sandbox;
  /// The engine that `--engine` names.
  std::optional<EngineFile> chosen_engine;
  /// The fingerprint that `--key` insists on, or empty.
  std::string key;
};

void note_engine(Finding& finding, const daemon::Engine& engine, const std::string& origin) {
  if (engine.ruleset() != finding.claim->setup.ruleset) {
    throw std::runtime_error(fmt::format("it needs ruleset {}, but {} has ruleset {}",
                                         daemon::in_quotes(finding.claim->setup.ruleset), origin,
                                         engine.ruleset()));
  }
  finding.engine_origin = daemon::describe_origin(origin, engine);
  finding.engine_hash = engine.image->hash();
}

void check_file(const VerifyContext& context, LocalEngines& local_engines, std::string_view bytes,
                Finding& finding) {
  protocol::ReplayFile file = protocol::decode_replay(bytes);
  auto& [replay, signer] = file;
  protocol::Log log = std::exchange(replay.log, {});
  finding.claim = replay;
  finding.claim->proofs.reset();
  finding.receipt = replay.proofs ? protocol::receipt_for(replay.proofs->result.value()) : "";
  finding.signer = signer ? protocol::fingerprint(*signer) : "";
  replay.log = std::move(log);
  if (!context.key.empty() && finding.signer != context.key) {
    finding.verdict.objection = "the file is not signed by the key " + context.key;
    return;
  }
  if (const auto known = known_keys(); !context.key.empty() || known.contains(finding.signer)) {
    finding.reason_for_trust = context.key.empty() ? known.at(finding.signer) : "as --key insists";
  }
  finding.verdict.objection = daemon::objection_to_setup(replay);
  if (!finding.verdict.is_verified()) {
    return;
  }
  const EngineFile engine = local_engines.engine_for(replay, context.chosen_engine);
  note_engine(finding, engine.engine, engine.path.string());
  finding.verdict = daemon::verify(context.sandbox, engine.engine, replay);
  if (finding.verdict.is_verified() || finding.verdict.is_reported) {
    finding.verdict.reject_for(daemon::objection_to_proofs(file));
  }
}

void check_files(const Settings& settings, const VerifyContext& context,
                 const std::vector<std::string>& files, const Found& found) {
  LocalEngines local_engines(settings, context.sandbox);
  bool has_used_local_engines = false;
  for (const std::string& path : files) {
    Finding finding{.subject = path};
    std::string prefix;  // It stays empty for a read error, which already names the file.
    try {
      const std::string bytes = daemon::read_file(path, protocol::most_replay_bytes);
      prefix = path + ": ";
      check_file(context, local_engines, bytes, finding);
    } catch (const protocol::AlteredError& error) {
      finding.verdict.objection = error.what();
    } catch (const std::runtime_error& error) {
      finding.trouble = prefix + error.what();
    }
    if (!context.key.empty() && finding.exit_status() == exit_yes) {
      remember_key(context.key, path);
    }
    has_used_local_engines =
        has_used_local_engines || (!context.chosen_engine && !finding.engine_hash.empty());
    found(std::move(finding));
  }
  if (has_used_local_engines) {
    local_engines.try_to_keep_current();
  }
}

void check_game(sql::Connection& database, daemon::EngineArchive& archive,
                const VerifyContext& context, std::int64_t id, Finding& finding) {
  const auto game = sql::find_game(database, id);
  if (!game || !game->has_ended()) {
    throw std::runtime_error(game                                  ? "it has not ended"
                             : sql::was_game_removed(database, id) ? sql::why_no_game(database, id)
                                                                   : "there is no such game");
  }
  finding.claim = {
      .setup = {.id = id, .player = game->player, .mode = game->mode, .ruleset = game->ruleset},
      .commitments = game->commitments,
      .ranked = game->ranked,
      .engine_hash = game->engine_hash,
      .result = game->facts};
  const auto& chosen = context.chosen_engine;
  daemon::Engine engine =
      chosen ? chosen->engine : daemon::archived_engine(database, archive, *game);
  if (engine.ruleset() == sql::repair_of(database, game->ruleset)) {
    engine = daemon::as_repair(engine, {game->ruleset});
  }
  note_engine(finding, engine, chosen ? chosen->path.string() : "the server's archive");
  finding.was_verified = game->verdict == "verified" || game->verdict == "struck";
  // An engine that the server did not sign must not decide what is listed. Only a server can pass
  // on a guest game's result and bones.
  if (chosen || (engine.is_guest() && game->verdict == "pending")) {
    finding.verdict = daemon::verify_stored(database, context.sandbox, engine, *game);
    return;
  }
  const daemon::Judgement judgement =
      daemon::judge_stored(database, context.sandbox, engine, *game);
  finding.verdict = judgement.verdict;
  sql::Transaction transaction(database);
  daemon::record_judgement(database, id, judgement);
  transaction.commit();
}

void check_games(const Settings& settings, const VerifyContext& context,
                 std::optional<std::int64_t> only, const Found& found) {
  constexpr int page_length = 1000;
  require_existing_storage(settings);
  const Storage storage(settings, StorageUse::brief);
  sql::Connection database(storage.url());
  daemon::EngineArchive archive(context.sandbox);
  auto ids = only ? std::vector{*only} : sql::ended_game_ids(database, 0, page_length);
  while (!ids.empty()) {
    for (const std::int64_t id : ids) {
      Finding finding{.subject = fmt::format("game {}", id), .is_stored = true};
      try {
        check_game(database, archive, context, id, finding);
      } catch (const sql::DatabaseError&) {
        throw;
      } catch (const std::runtime_error& error) {
        finding.trouble = finding.subject + ": " + error.what();
      }
      // A server's retention may have removed the game since it was listed.
      if (only || finding.exit_status() == exit_yes || !sql::was_game_removed(database, id)) {
        found(std::move(finding));
      }
    }
    ids = only ? decltype(ids)() : sql::ended_game_ids(database, ids.back(), page_length);
  }
}

using Checks = std::function<void(const VerifyContext&, const Found&)>;

int report_findings(const Settings& settings, const VerifyOptions& options, const Checks& checks) {
  const daemon::Sandbox sandbox(settings.engine_limits());
  if (options.key && options.files.empty()) {
    throw std::runtime_error("--key goes with replay files");
  }
  VerifyContext context{.sandbox = sandbox,
                        .key = options.key ? typed_fingerprint(*options.key) : ""};
  if (!options.engine_file.empty()) {
    context.chosen_engine = EngineFile::load(sandbox, options.engine_file);
  }

  std::vector<Finding> findings;
  std::array<int, 3> counts_by_status{};
  int reported = 0;
  const Found found = [&](Finding finding) {
    ++(finding.verdict.is_reported && !finding.was_verified
           ? reported
           : counts_by_status.at(finding.exit_status()));
    finding.verdict.ending.reset();
    if (!options.wants_json || !finding.trouble.empty()) {
      print_finding(finding);
    }
    if (options.wants_json) {
      findings.push_back(std::move(finding));
    }
  };
  checks(context, found);
  const auto [verified, rejected, unchecked] = counts_by_status;
  if (options.wants_json) {
    print_findings_as_json(findings);
  } else if (options.is_for_all || options.files.size() > 1) {
    fmt::print("{} verified, {} rejected, {} not checked{}\n", verified, rejected, unchecked,
               reported == 0 ? "" : fmt::format(", {} only reported", reported));
  }
  // A game that is only reported is no fault of the server's.
  return unchecked > 0                                           ? exit_trouble
         : rejected > 0 || (reported > 0 && !options.is_for_all) ? exit_no
                                                                 : exit_yes;
}

}  // namespace

int verify_files_command(const Settings& settings, const VerifyOptions& options) {
  return report_findings(settings, options, [&](const VerifyContext& context, const Found& found) {
    check_files(settings, context, options.files, found);
  });
}

int verify_command(const Settings& settings, const VerifyOptions& options) {
  if ((options.files.empty() ? 0 : 1) + (options.game_id ? 1 : 0) + (options.is_for_all ? 1 : 0) !=
      1) {
    throw std::runtime_error("verify takes one of these: replay files, --game ID, or --all");
  }
  if (!options.files.empty()) {
    return verify_files_command(settings, options);
  }
  return report_findings(settings, options, [&](const VerifyContext& context, const Found& found) {
    check_games(settings, context, options.game_id, found);
  });
}

}  // namespace gloam::ops
