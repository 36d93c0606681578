#include "ops/cli/commands/findings.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "daemon/base/system/text.hpp"
#include "ops/cli/commands/commands.hpp"

namespace gloam::ops {
namespace {

using daemon::printable;

std::string summary_of(const protocol::Replay& claim) {
  const protocol::Fields& result = claim.result;
  return fmt::format("{}, {}, {}: ", claim.setup.player, claim.setup.mode,
                     claim.ranked ? "ranked" : "unranked") +
         (result.empty() ? "not finished"
                         : fmt::format("{} points in {} turns, {}", result.text("score"),
                                       result.text("turns"), result.text("cause")));
}

std::string signer_in_words(const Finding& finding) {
  if (finding.signer.empty()) {
    return "none, so nothing shows who played or where";
  }
  if (finding.reason_for_trust.empty()) {
    return "the unknown key " + finding.signer +
           ", so nothing shows who played or where; name the server's with --key";
  }
  return "the server whose signing key is " + finding.signer + ", " + finding.reason_for_trust;
}

}  // namespace

int Finding::exit_status() const {
  return !trouble.empty() ? exit_trouble : verdict.is_verified() ? exit_yes : exit_no;
}

void print_finding(const Finding& finding) {
  if (!finding.trouble.empty()) {
    fmt::print(stderr, "gloam: {}\n", daemon::one_line(finding.trouble));
    return;
  }
  fmt::print("{}: {}\n", daemon::one_line(finding.subject),
             finding.verdict.is_verified()
                 ? "verified"
                 : finding.verdict.word() + (": " + printable(finding.verdict.objection)));
  if (!finding.claim) {
    return;
  }
  fmt::print("  claim   {}\n", printable(summary_of(*finding.claim)));
  if (!finding.is_stored) {
    fmt::print("  signer  {}\n", signer_in_words(finding));
  }
  if (!finding.receipt.empty()) {
    fmt::print("  receipt {}\n", finding.receipt);
  }
  if (!finding.engine_hash.empty()) {
    fmt::print("  engine  {}, {} ruleset {}\n", daemon::one_line(finding.engine_origin),
               finding.engine_hash == finding.claim->engine_hash ? "the game's own build of"
                                                                 : "another build of",
               printable(finding.claim->setup.ruleset));
  }
}

void print_findings_as_json(const std::vector<Finding>& findings) {
  using Json = nlohmann::ordered_json;
  const auto or_null = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
  Json list = Json::array();
  for (const Finding& finding : findings) {
    const int status = finding.exit_status();
    Json entry{{"file", finding.is_stored ? Json() : Json(finding.subject)},
               {"verdict", status == exit_trouble ? "pending" : finding.verdict.word()},
               {"objection", or_null(finding.verdict.objection)},
               {"event", finding.verdict.event ? Json(*finding.verdict.event) : Json()},
               {"error", or_null(finding.trouble)},
               {"signer", or_null(finding.signer)},
               {"trusted", finding.is_stored || !finding.reason_for_trust.empty()},
               {"receipt", or_null(finding.receipt)},
               {"engine", or_null(finding.engine_origin)},
               {"engine_hash", or_null(finding.engine_hash)}};
    if (const auto& claim = finding.claim) {
      entry.update({{"id", claim->setup.id},
                    {"player", claim->setup.player},
                    {"mode", claim->setup.mode},
                    {"ranked", claim->ranked},
                    {"ruleset", claim->setup.ruleset},
                    {"state", claim->result.empty() ? "saved" : "ended"},
                    {"commitment", claim->commitments.action}});
      for (const char* const name : {"turns", "keys", "depth", "score"}) {
        entry[name] = claim->result.number(name);
      }
    }
    list.push_back(std::move(entry));
  }
  fmt::print("{}\n", list.dump(2, ' ', true, Json::error_handler_t::replace));
}

}  // namespace gloam::ops
