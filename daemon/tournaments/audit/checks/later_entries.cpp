#include "daemon/tournaments/audit/checks/later_entries.hpp"

#include <fmt/format.h>

namespace gloam::daemon {

void check_later_entries(const Chain& chain, std::span<const protocol::LedgerEntry> copy,
                         AuditReport& report) {
  const protocol::LedgerEntry& last = chain.entries.back();
  std::set<protocol::Bytes32> keys = chain.keys;
  std::string doubt = fmt::format(
      "the ledger given lacks entry {}, the bundle's last, so it cannot show whether the bundle is "
      "current",
      last.index);
  for (const protocol::LedgerEntry& entry : copy) {
    const bool is_later =
        entry.index > last.index && entry.fields.text("tournament") == report.tournament;
    if (entry.kind != "key" && entry.index != last.index && !is_later) {
      continue;
    }
    if (!keys.contains(entry.signature.public_key) ||
        !protocol::is_valid(entry.signature, entry.hash())) {
      if (is_later) {
        doubt = fmt::format(
            "entry {} would supersede the bundle, but is not signed by a key that it leads to: "
            "give the whole ledger",
            entry.index);
      }
    } else if (entry.kind == "key") {
      keys.insert(protocol::to_bytes32(protocol::from_hex(entry.fields.text("next_key"))));
    } else if (is_later) {
      report.superseded_by = {entry.index, entry.time, entry.kind, entry.fields.text("player"),
                              entry.fields.text("actor")};
      return;
    } else if (entry.hash() == last.hash()) {
      doubt.clear();
    } else {
      report.add({.check = "chain",
                  .entry = entry.index,
                  .what = "the ledger given has another signed entry in this one's place"});
      return;
    }
  }
  report.is_known_current = doubt.empty();
  report.trouble = report.trouble.empty() ? doubt : report.trouble;
}

}  // namespace gloam::daemon
