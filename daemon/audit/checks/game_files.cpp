#include "daemon/audit/checks/game_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "daemon/audit/checks/every_core.hpp"
#include "daemon/audit/checks/rewinds.hpp"
#include "daemon/system/text.hpp"
#include "game/protocol/ledger/game_entries.hpp"

namespace gloam::daemon {
namespace {

using FileFaults = std::vector<Fault>;

std::map<std::int64_t, Dossier> dossiers_from(const Chain& chain) {
  std::map<std::int64_t, Dossier> dossiers;
  for (const protocol::LedgerEntry& entry : chain.entries) {
    const std::int64_t id = entry.fields.number("game");
    if (entry.kind == "start") {
      dossiers.try_emplace(id, Dossier{.id = id, .start = &entry});
    }
  }
  for (const protocol::LedgerEntry& entry : chain.entries) {
    const auto found = dossiers.find(entry.fields.number("game"));
    if (found == dossiers.end()) {
      continue;
    }
    Dossier& dossier = found->second;
    if (entry.kind == "result" && dossier.result == nullptr) {
      dossier.result = &entry;
    } else if (entry.kind == "void") {
      dossier.voids.emplace(entry.fields.number("event"), &entry);
    } else if (entry.kind == "unrank") {
      dossier.is_rewound = true;
    } else if (entry.kind == "verdict") {
      dossier.rejection = entry.fields.text("verdict") == "rejected" ? &entry : nullptr;
    }
  }
  return dossiers;
}

/// Names the plainest difference, since the hashes differ whenever anything does.
void compare_with_entry(const Dossier& dossier, const protocol::LedgerEntry& entry,
                        const protocol::Fields& from_file, FileFaults& faults) {
  const auto differs = [&](const std::string& name) {
    return from_file.has(name) && from_file.text(name) != entry.fields.text(name);
  };
  for (const char* name : {"game", "player", "mode", "ruleset", "outcome", "score", "turns"}) {
    if (differs(name)) {
      faults.push_back(dossier.fault(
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
      faults.push_back(dossier.fault("game", meaning, &entry));
      return;
    }
  }
}

void compare_voids(const Dossier& dossier, const protocol::Replay& replay, FileFaults& faults) {
  std::set<std::uint64_t> voided;
  for (const protocol::Event& event : replay.log) {
    if (event.kind == protocol::EventKind::voided) {
      voided.insert(event.value);
    }
  }
  const auto unentered =
      std::ranges::find_if(voided, [&](auto key) { return !dossier.voids.contains(key); });
  const auto unlogged = std::ranges::find_if(
      dossier.voids, [&](const auto& one) { return !voided.contains(one.first); });
  if (unentered != voided.end()) {
    faults.push_back(dossier.fault(
        "game", fmt::format("the file voids event {}, and the ledger does not", *unentered)));
  } else if (unlogged != dossier.voids.end()) {
    faults.push_back(dossier.fault(
        "game", fmt::format("the ledger voids event {}, and the file does not", unlogged->first),
        unlogged->second));
  } else if (voided.empty() && !dossier.is_rewound && !replay.ranked) {
    faults.push_back(
        dossier.fault("game", "the file is marked as unranked, though no key is void"));
  }
}

FileFaults match_file(const std::string& bytes, const Chain& chain,
                      const std::optional<protocol::Bytes32>& shared_world, Dossier& dossier) {
  constexpr std::size_t longest_kept = 80;
  const auto [replay, signer] = protocol::decode_replay(bytes);
  dossier.file = &bytes;
  dossier.engine_hash = replay.engine_hash.substr(0, longest_kept);
  dossier.source_commit = replay.source_commit.substr(0, longest_kept);
  dossier.action_key = replay.setup.seed.action;

  FileFaults faults;
  if (!signer || !chain.keys.contains(*signer)) {
    faults.push_back(dossier.fault(
        "key", signer ? fmt::format("the file is signed by the key {}, which is not the ledger's",
                                    protocol::fingerprint(*signer))
                      : "the file is not signed"));
  }
  compare_with_entry(dossier, *dossier.start, protocol::start_entry_fields(replay.setup), faults);
  if (dossier.result == nullptr) {
    faults.push_back(
        dossier.fault("game", "the ledger has its start, but no result", dossier.start));
  } else {
    compare_with_entry(dossier, *dossier.result,
                       protocol::result_entry_fields(replay.setup.id, replay.setup.player,
                                                     replay.result, replay.log),
                       faults);
  }
  compare_voids(dossier, replay, faults);
  // No player can rewind a game, so this is a fault even if the ledger rejects it.
  dossier.has_proofs = replay.proofs.has_value();
  if (dossier.has_proofs && dossier.result != nullptr) {
    dossier.rewinding = objection_to_rewinding(dossier, chain, replay);
  }
  if (!dossier.rewinding.empty()) {
    faults.push_back(dossier.fault("rewind", dossier.rewinding));
  }
  if (shared_world && replay.setup.seed.world != *shared_world) {
    faults.push_back(dossier.fault(
        "game", "its world key is not the one that the secret and the entrants' words give"));
  }
  return faults;
}

// A node of an earlier release makes a bundle with no proofs at all, which convicts nobody.
void check_for_missing_proofs(const std::vector<Dossier>& dossiers, const Chain& chain,
                              AuditReport& report) {
  const bool has_any = std::ranges::any_of(dossiers, &Dossier::has_proofs);
  for (const Dossier& dossier : dossiers) {
    if (dossier.file == nullptr || dossier.has_proofs || !spans_a_round(dossier, chain)) {
      continue;
    }
    if (has_any) {
      report.add(dossier.fault("rewind", "the proofs that its log was never rewound are left out"));
    } else {
      report.trouble = protocol::why_proofs_are_needed;
    }
  }
}

void check_action_keys(const std::vector<Dossier>& dossiers, AuditReport& report) {
  std::map<protocol::Bytes32, std::int64_t> first_users;
  for (const Dossier& dossier : dossiers) {
    if (dossier.file == nullptr) {
      continue;
    }
    if (const auto [user, is_new] = first_users.emplace(dossier.action_key, dossier.id); !is_new) {
      report.add(dossier.fault("game",
                               fmt::format("it has the same action key as game {}", user->second)));
    }
  }
}

}  // namespace

Fault Dossier::fault(std::string check, std::string what,
                     const protocol::LedgerEntry* entry) const {
  return {.check = std::move(check),
          .entry = entry != nullptr ? entry->index : 0,
          .game = id,
          .player = start->fields.text("player"),
          .file = game_member_name(id),
          .what = std::move(what)};
}

std::vector<Dossier> match_game_files(const Bundle& bundle, const Chain& chain,
                                      const Annals& annals, AuditReport& report) {
  const auto by_id = dossiers_from(chain);
  std::vector<Dossier> dossiers;
  dossiers.reserve(by_id.size());
  for (const auto& [id, dossier] : by_id) {
    dossiers.push_back(dossier);
  }
  const auto& secret = annals.secret();
  const auto shared_world = secret ? std::optional(annals.world_key(*secret)) : std::nullopt;

  std::vector<FileFaults> faults(dossiers.size());
  on_every_core(dossiers.size(), [&](std::size_t index) {
    Dossier& dossier = dossiers[index];
    const auto file = bundle.games.find(dossier.id);
    try {
      faults[index] =
          file != bundle.games.end()
              ? match_file(file->second, chain, shared_world, dossier)
              : FileFaults{dossier.fault(
                    "game", "the ledger starts this game, but the bundle has no file of it",
                    dossier.start)};
    } catch (const protocol::FormatError& error) {
      faults[index] = {dossier.fault("game", error.what())};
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
  check_for_missing_proofs(dossiers, chain, report);
  check_action_keys(dossiers, report);
  return dossiers;
}

}  // namespace gloam::daemon
