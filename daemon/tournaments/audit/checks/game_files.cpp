#include "daemon/tournaments/audit/checks/game_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "daemon/base/system/text.hpp"
#include "daemon/tournaments/audit/checks/every_core.hpp"
#include "daemon/tournaments/audit/checks/rewinds.hpp"
#include "game/protocol/ledger/game_entries.hpp"

namespace gloam::daemon {
namespace {

using FileFaults = std::vector<Fault>;

std::map<std::int64_t, StartedGame> started_games_in(const Chain& chain) {
  std::map<std::int64_t, StartedGame> started_games;
  for (const protocol::LedgerEntry& entry : chain.entries) {
    const std::int64_t id = entry.fields.number("game");
    if (entry.kind == "start") {
      started_games.try_emplace(id, StartedGame{.id = id, .start = &entry});
    }
  }
  for (const protocol::LedgerEntry& entry : chain.entries) {
    const auto found = started_games.find(entry.fields.number("game"));
    if (found == started_games.end()) {
      continue;
    }
    StartedGame& started = found->second;
    if (entry.kind == "result" && started.result == nullptr) {
      started.result = &entry;
    } else if (entry.kind == "void") {
      started.voids.emplace(entry.fields.number("event"), &entry);
    } else if (entry.kind == "unrank") {
      started.is_rewound = true;
    } else if (entry.kind == "verdict") {
      started.rejection = entry.fields.text("verdict") != "verified" ? &entry : nullptr;
    }
  }
  return started_games;
}

/// Names the plainest difference, since the hashes differ whenever anything does.
void compare_with_entry(const StartedGame& started, const protocol::LedgerEntry& entry,
                        const protocol::Fields& from_file, FileFaults& faults) {
  const auto differs = [&](const std::string& name) {
    return from_file.has(name) && from_file.text(name) != entry.fields.text(name);
  };
  for (const char* name : {"game", "player", "mode", "ruleset", "outcome", "score", "turns"}) {
    if (differs(name)) {
      faults.push_back(started.fault(
          "game",
          fmt::format("the ledger's {} has the {} {}, but the file has {}", entry.kind, name,
                      in_quotes(entry.fields.text(name)), in_quotes(from_file.text(name))),
          &entry));
      return;
    }
  }
  static constexpr std::array<std::pair<const char*, const char*>, 4> meanings{
      {{"world_commitment", "the seed's world key is not the one that the ledger committed to"},
       {"action_commitment", "the seed's action key is not the one that the ledger committed to"},
       {"log_hash", "the file's keys and other events are not those whose hash the ledger has"},
       {"result_hash", "the file's result is not the one whose hash the ledger has"}}};
  for (const auto& [name, meaning] : meanings) {
    if (differs(name)) {
      faults.push_back(started.fault("game", meaning, &entry));
      return;
    }
  }
}

void compare_voids(const StartedGame& started, const protocol::Replay& replay, FileFaults& faults) {
  std::set<std::uint64_t> voided;
  for (const protocol::Event& event : replay.log) {
    if (event.kind == protocol::EventKind::voided) {
      voided.insert(event.value);
    }
  }
  const auto unentered =
      std::ranges::find_if(voided, [&](auto key) { return !started.voids.contains(key); });
  const auto unlogged = std::ranges::find_if(
      started.voids, [&](const auto& one) { return !voided.contains(one.first); });
  if (unentered != voided.end()) {
    faults.push_back(started.fault(
        "game", fmt::format("the file voids event {}, and the ledger does not", *unentered)));
  } else if (unlogged != started.voids.end()) {
    faults.push_back(started.fault(
        "game", fmt::format("the ledger voids event {}, and the file does not", unlogged->first),
        unlogged->second));
  } else if (voided.empty() && !started.is_rewound && !replay.ranked) {
    faults.push_back(
        started.fault("game", "the file is marked as unranked, though no key is void"));
  }
}

FileFaults match_file(const std::string& bytes, const Chain& chain,
                      const std::optional<protocol::Bytes32>& shared_world, StartedGame& started) {
  constexpr std::size_t longest_kept = 80;
  const auto [replay, signer] = protocol::decode_replay(bytes);
  started.file = &bytes;
  started.engine_hash = replay.engine_hash.substr(0, longest_kept);
  started.source_commit = replay.source_commit.substr(0, longest_kept);
  started.action_key = replay.setup.seed.action;

  FileFaults faults;
  if (!signer || !chain.keys.contains(*signer)) {
    faults.push_back(started.fault(
        "key", signer ? fmt::format("the file is signed by the key {}, which is not the ledger's",
                                    protocol::fingerprint(*signer))
                      : "the file is not signed"));
  }
  compare_with_entry(started, *started.start, protocol::start_entry_fields(replay.setup), faults);
  if (started.result == nullptr) {
    faults.push_back(
        started.fault("game", "the ledger has its start, but no result", started.start));
  } else {
    compare_with_entry(started, *started.result,
                       protocol::result_entry_fields(replay.setup.id, replay.setup.player,
                                                     replay.result, replay.log),
                       faults);
  }
  compare_voids(started, replay, faults);
  // No player can rewind a game, so this is a fault even if the ledger rejects it.
  started.has_proofs = replay.proofs.has_value();
  if (started.has_proofs && started.result != nullptr) {
    started.rewinding = objection_to_rewinding(started, chain, replay);
  }
  if (!started.rewinding.empty()) {
    faults.push_back(started.fault("rewind", started.rewinding));
  }
  if (shared_world && replay.setup.seed.world != *shared_world) {
    faults.push_back(started.fault(
        "game", "its world key is not the one that the secret and the entrants' words give"));
  }
  return faults;
}

// A node of an earlier release makes a bundle with no proofs at all, which convicts nobody.
void check_for_missing_proofs(const std::vector<StartedGame>& started_games, const Chain& chain,
                              AuditReport& report) {
  const bool has_any = std::ranges::any_of(started_games, &StartedGame::has_proofs);
  for (const StartedGame& started : started_games) {
    if (started.file == nullptr || started.has_proofs || !spans_a_round(started, chain)) {
      continue;
    }
    if (has_any) {
      report.add(started.fault("rewind", "the proofs that its log was never rewound are left out"));
    } else {
      report.trouble = protocol::why_proofs_are_needed;
    }
  }
}

void check_action_keys(const std::vector<StartedGame>& started_games, AuditReport& report) {
  std::map<protocol::Bytes32, std::int64_t> first_users;
  for (const StartedGame& started : started_games) {
    if (started.file == nullptr) {
      continue;
    }
    if (const auto [user, is_new] = first_users.emplace(started.action_key, started.id); !is_new) {
      report.add(started.fault("game",
                               fmt::format("it has the same action key as game {}", user->second)));
    }
  }
}

}  // namespace

Fault StartedGame::fault(std::string check, std::string what,
                         const protocol::LedgerEntry* entry) const {
  return {.check = std::move(check),
          .entry = entry != nullptr ? entry->index : 0,
          .game = id,
          .player = start->fields.text("player"),
          .file = game_member_name(id),
          .what = std::move(what)};
}

std::vector<StartedGame> match_game_files(const Bundle& bundle, const Chain& chain,
                                          const TournamentState& state, AuditReport& report) {
  const auto by_id = started_games_in(chain);
  std::vector<StartedGame> started_games;
  started_games.reserve(by_id.size());
  for (const auto& [id, started] : by_id) {
    const std::string ruleset = state.rules().ruleset_of(started.start->fields.text("mode"));
    started_games.push_back(started);
    started_games.back().ruleset = ruleset.empty() ? report.ruleset : ruleset;
  }
  const auto& secret = state.secret();
  const auto shared_world = secret ? std::optional(state.world_key(*secret)) : std::nullopt;

  std::vector<FileFaults> faults(started_games.size());
  on_every_core(started_games.size(), [&](std::size_t index) {
    StartedGame& started = started_games[index];
    const auto file = bundle.games.find(started.id);
    try {
      faults[index] =
          file != bundle.games.end()
              ? match_file(file->second, chain, shared_world, started)
              : FileFaults{started.fault(
                    "game", "the ledger starts this game, but the bundle has no file of it",
                    started.start)};
    } catch (const protocol::FormatError& error) {
      faults[index] = {started.fault("game", error.what())};
    }
  });
  for (const FileFaults& of_one_file : faults) {
    for (const Fault& fault : of_one_file) {
      report.add(fault);
    }
  }
  for (const auto& [id, file] : bundle.games) {
    if (!by_id.contains(id)) {
      report.add({.check = "game",
                  .game = id,
                  .file = game_member_name(id),
                  .what = "the ledger has no start of this game in the tournament"});
    }
  }
  check_for_missing_proofs(started_games, chain, report);
  check_action_keys(started_games, report);
  return started_games;
}

}  // namespace gloam::daemon
