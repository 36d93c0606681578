#include "daemon/tournaments/audit/checks/chain.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "daemon/base/system/text.hpp"
#include "game/protocol/wire/bytes.hpp"
#include "game/protocol/wire/messages.hpp"

namespace gloam::daemon {
namespace {

using protocol::LedgerEntry;

std::string entry_in_words(const LedgerEntry& entry) {
  const protocol::Fields& fields = entry.fields;
  std::string words = fmt::format("the {} entry", entry.kind);
  words += fields.has("game") ? " of game " + fields.text("game") : "";
  words += fields.has("player") ? " for " + fields.text("player") : "";
  words += fields.has("score") ? ", with " + fields.text("score") + " points" : "";
  return words +
         (fields.has("tournament") ? ", in " + fields.text("tournament") : ", in no tournament");
}

class ChainCheck {
 public:
  ChainCheck(const Bundle& bundle, const AuditRequest& request, AuditReport& report)
      : bundle_(bundle),
        report_(report),
        sought_(request.receipts.begin(), request.receipts.end()) {}

  Chain run() {
    read_lines("ledger.jsonl", bundle_.ledger, &ChainCheck::follow);
    if (!last_) {
      report_.add({.check = "chain", .file = "ledger.jsonl", .what = "it has no entries"});
    } else {
      due_key_ = last_->signature.public_key;
      read_lines("later-keys.jsonl", bundle_.later_keys, &ChainCheck::change_key);
      check_seal();
    }
    for (const std::string& receipt : sought_) {
      report_.add({.check = "receipt",
                   .what = fmt::format(
                       "the receipt {} is for none of this bundle's entries, which are {} to {}",
                       receipt, report_.first_entry, report_.last_entry)});
    }
    return std::move(chain_);
  }

 private:
  void read_lines(const char* file, std::string_view rest,
                  void (ChainCheck::*take)(const LedgerEntry&)) {
    for (std::int64_t number = 1; !rest.empty(); ++number) {
      const std::string_view line = rest.substr(0, rest.find('\n'));
      rest.remove_prefix(std::min(rest.size(), line.size() + 1));
      try {
        (this->*take)(protocol::entry_from_json(line));
      } catch (const protocol::FormatError& error) {
        report_.add({.check = "chain",
                     .file = file,
                     .what = fmt::format("line {} cannot be read: {}", number, error.what())});
      }
      if (report_.faults.size() == AuditReport::most_faults) {
        report_.trouble =
            fmt::format("{} has too many faults to be read past line {}", file, number);
        return;
      }
    }
  }

  void blame(const char* file, const LedgerEntry& entry, std::string what) {
    report_.add({.check = "chain",
                 .entry = entry.index,
                 .game = entry.fields.number("game"),
                 .player = entry.fields.text("player"),
                 .file = file,
                 .what = std::move(what)});
  }

  void note_key(const protocol::Bytes32& key) {
    if (chain_.keys.insert(key).second) {
      report_.keys.push_back(protocol::fingerprint(key));
    }
  }

  void follow(const LedgerEntry& entry) {
    if (std::string objection = protocol::objection_to_link(last_ ? &*last_ : nullptr, entry);
        !objection.empty()) {
      blame("ledger.jsonl", entry, std::move(objection));
    } else {
      note_key(entry.signature.public_key);
    }
    if (!last_) {
      first_hash_ = entry.hash();
      report_.first_entry = entry.index;
    }
    report_.last_entry = entry.index;
    match_receipts(entry);
    if (entry.fields.text("tournament") == bundle_.tournament) {
      chain_.entries.push_back(entry);
      if (entry.kind == "start") {
        unfinished_.insert(entry.fields.number("game"));
      } else if (entry.kind == "result") {
        unfinished_.erase(entry.fields.number("game"));
      } else if (entry.kind == "unrank" && !report_.restores.empty()) {
        report_.restores.back().unranked.push_back(entry.fields.number("game"));
      }
    }
    if (entry.kind == "logs") {
      note_round(entry);
    }
    if (entry.kind == "restore") {
      note_restore(entry);
    }
    if (protocol::lists(entry.fields.text("tournaments"), bundle_.tournament)) {
      report_.interventions.push_back({entry.index, entry.time, entry.kind,
                                       entry.fields.text("player"), entry.fields.text("actor"),
                                       entry.fields.text("guest")});
    } else if (entry.fields.text("tournament") == bundle_.tournament &&
               protocol::lists("disqualify requalify strike unstrike clan_name", entry.kind)) {
      report_.interventions.push_back({entry.index, entry.time, entry.kind,
                                       entry.fields.text("player"), entry.fields.text("actor")});
    }
    last_ = entry;
  }

  void note_round(const LedgerEntry& entry) {
    const std::int64_t number = entry.fields.number("round");
    if (number < 1 ||
        (!chain_.rounds.empty() && number - 1 != chain_.rounds.rbegin()->second.number)) {
      blame("ledger.jsonl", entry, "its round does not follow the one before");
    }
    chain_.rounds[entry.index] = {number, entry.hash()};
  }

  // Unfinished games are found from the tournament's own entries, so that a restore cannot hide
  // one.
  void note_restore(const LedgerEntry& entry) {
    constexpr std::size_t most_restores = 100;
    const bool is_continued = last_ && last_->kind == "restore" &&
                              last_->fields.text("backup_head") == entry.fields.text("backup_head");
    if (!is_continued && report_.restores.size() < most_restores) {
      report_.restores.push_back({entry.index,
                                  entry.time,
                                  entry.fields.number("backup_made_at"),
                                  {unfinished_.begin(), unfinished_.end()},
                                  entry.fields.has("move")});
    }
  }

  void match_receipts(const LedgerEntry& entry) {
    const std::string prefix = std::to_string(entry.index) + '-';
    for (auto found = sought_.lower_bound(prefix);
         found != sought_.end() && found->starts_with(prefix); found = sought_.erase(found)) {
      if (*found == protocol::receipt_for(entry)) {
        report_.receipts.push_back({*found, entry_in_words(entry)});
      } else {
        report_.add(
            {.check = "receipt",
             .entry = entry.index,
             .file = "ledger.jsonl",
             .what = fmt::format("it does not match the receipt {}: unless that is mistyped, "
                                 "the ledger was rewritten at this entry or before",
                                 *found)});
      }
    }
  }

  // The bundle omits the entries between key changes, so only the signature and key can be checked.
  void change_key(const LedgerEntry& entry) {
    if (entry.kind != "key" || entry.signature.public_key != due_key_ ||
        !protocol::is_valid(entry.signature, entry.hash())) {
      blame("later-keys.jsonl", entry,
            "it is not a change of key that is signed by the key before");
      return;
    }
    due_key_ = protocol::to_bytes32(protocol::from_hex(entry.fields.text("next_key")));
    note_key(due_key_);
  }

  // A seal by any other key would let a stranger cut the ledger short, or sign the games anew.
  void check_seal() {
    const protocol::Signature& seal = bundle_.seal;
    if (!last_ || !protocol::is_valid(
                      seal, sealed_statement(bundle_.tournament, first_hash_, last_->hash()))) {
      report_.add({.check = "chain",
                   .file = "manifest.json",
                   .what = "the seal does not match the tournament's name and the ledger's first "
                           "and last entries"});
    } else if (seal.public_key != due_key_) {
      report_.add({.check = "key",
                   .file = "manifest.json",
                   .what = fmt::format("the seal is by the key {}, but the ledger's key is {}",
                                       protocol::fingerprint(seal.public_key),
                                       protocol::fingerprint(due_key_))});
    }
  }

  const Bundle& bundle_;
  AuditReport& report_;
  std::set<std::string> sought_;
  Chain chain_;
  std::set<std::int64_t> unfinished_;
  protocol::Bytes32 first_hash_{};
  protocol::Bytes32 due_key_{};
  std::optional<LedgerEntry> last_;
};

}  // namespace

Chain check_chain(const Bundle& bundle, const AuditRequest& request, AuditReport& report) {
  Chain chain = ChainCheck(bundle, request, report).run();
  if (!request.key.empty() && std::ranges::count(report.keys, request.key) == 0) {
    report.add({.check = "key",
                .file = "ledger.jsonl",
                .what = "neither the ledger nor the seal is signed by the key " + request.key});
  }
  return chain;
}

}  // namespace gloam::daemon
