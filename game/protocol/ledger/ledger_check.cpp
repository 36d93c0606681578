#include "game/protocol/ledger/ledger_check.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace gloam::protocol {

void LedgerReport::add_fault(std::int64_t index, std::string cause) {
  ++fault_count;
  if (faults.size() < most_faults) {
    faults.push_back({index, std::move(cause)});
  }
}

void LedgerCheck::add(const LedgerEntry& entry) {
  // One break makes the links after it meaningless, so only the first is named.
  if (!is_broken_) {
    std::string objection = objection_to_link(last_ ? &*last_ : nullptr, entry);
    if (objection.empty() && !last_ && entry.index != 1) {
      objection = "the ledger begins here, so the entries before it are missing";
    }
    if (!objection.empty()) {
      is_broken_ = true;
      report_.add_fault(entry.index, objection);
    }
  }
  follow_keys(entry);
  follow_rounds(entry);
  if (entry.kind == "restore") {
    follow_restore(entry);
  }
  if (entry.kind == "start" || entry.kind == "result" || entry.kind == "void" ||
      entry.kind == "unrank" || entry.kind == "verdict") {
    if (const std::string objection = follow_game(entry); !objection.empty()) {
      report_.add_fault(entry.index,
                        fmt::format("game {} {}", entry.fields.number("game"), objection));
    }
  }
  ++report_.entries;
  report_.last_receipt = receipt_for(entry);
  unmet_receipts_.erase(report_.last_receipt);
  last_ = entry;
}

void LedgerCheck::follow_keys(const LedgerEntry& entry) {
  const std::string signer = fingerprint(entry.signature.public_key);
  if (signer == unmet_key_) {
    unmet_key_.clear();
  }
  if (report_.keys.empty()) {
    report_.keys.push_back(signer);
  }
  if (entry.kind == "key") {
    const std::string next = entry.fields.text("next_key");
    if (next.size() == 64 && next.find_first_not_of("0123456789abcdef") == std::string::npos) {
      report_.keys.push_back(fingerprint(to_bytes32(from_hex(next))));
    } else {
      report_.add_fault(entry.index, "it hands over to no key");
    }
  }
}

void LedgerCheck::follow_restore(const LedgerEntry& entry) {
  const std::string head = entry.fields.text("backup_head");
  const bool is_continued =
      last_ && last_->kind == "restore" && last_->fields.text("backup_head") == head;
  if (!is_continued && head != report_.last_receipt) {
    report_.add_fault(entry.index, "the backup that it names did not end with the entry before");
  }
  report_.restores.push_back(entry.index);
}

void LedgerCheck::follow_rounds(const LedgerEntry& entry) {
  const bool is_round = entry.kind == "logs";
  if (!is_round && !entry.fields.has("round")) {
    return;
  }
  const std::int64_t due = round_ + (is_round ? 1 : 0);
  if (const std::int64_t named = entry.fields.number("round"); named != due && !is_broken_) {
    report_.add_fault(entry.index, fmt::format("it names round {}, where {} is due", named, due));
  }
  round_ = due;
}

std::string LedgerCheck::follow_game(const LedgerEntry& entry) {
  const std::int64_t id = entry.fields.number("game");
  const GameEntries named{.player = entry.fields.text("player"),
                          .tournament = entry.fields.text("tournament"),
                          .start = entry.index};
  if (entry.kind == "start") {
    const auto [game, is_new] = games_.emplace(id, named);
    report_.starts += is_new ? 1 : 0;
    return is_new ? "" : fmt::format("already has a start, in entry {}", game->second.start);
  }
  const auto found = games_.find(id);
  if (found == games_.end()) {
    return fmt::format("has a {} before any start", entry.kind);
  }
  GameEntries& game = found->second;
  if (entry.kind == "verdict" && game.result == 0) {
    return "has a verdict before any result";
  }
  if (entry.kind != "verdict" && game.result != 0) {
    return fmt::format("already has a result, in entry {}", game.result);
  }
  if (entry.kind == "result") {
    game.result = entry.index;
    ++report_.results;
  }
  if (named.player != game.player || named.tournament != game.tournament) {
    return fmt::format("has another player or tournament than at its start, in entry {}",
                       game.start);
  }
  return "";
}

LedgerReport LedgerCheck::report() const {
  LedgerReport report = report_;
  report.starts_without_result = report.starts - report.results;
  if (!unmet_key_.empty()) {
    // Anyone can end a forged ledger by naming a next key, so only a signature by the key counts.
    const bool is_next = report.keys.size() > 1 && report.keys.back() == unmet_key_;
    report.add_fault(0, fmt::format("the key {} has signed no entry{}", unmet_key_,
                                    is_next ? " yet, so check with the key before it" : ""));
  }
  for (const std::string& receipt : unmet_receipts_) {
    std::string cause = fmt::format("no entry has the receipt {}", receipt);
    const auto later = std::ranges::upper_bound(
        report.restores, parse_integer(receipt.substr(0, receipt.find('-'))).value_or(0));
    if (later != report.restores.begin()) {
      cause += fmt::format(": it may have been lost by the restore in entry {}", *std::prev(later));
    }
    report.add_fault(0, std::move(cause));
  }
  return report;
}

}  // namespace gloam::protocol
