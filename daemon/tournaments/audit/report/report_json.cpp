#include <nlohmann/json.hpp>

#include "daemon/tournaments/audit/report/audit_report.hpp"
#include "daemon/tournaments/audit/report/luck_chart.hpp"

namespace gloam::daemon {
namespace {

using AuditJson = nlohmann::ordered_json;

template <typename Value>
AuditJson null_if_unset(const Value& value) {
  return value == Value() ? AuditJson() : AuditJson(value);
}

template <typename Item, typename Convert>
AuditJson audit_array(const std::vector<Item>& items, const Convert& convert) {
  auto array = AuditJson::array();
  for (const Item& item : items) {
    array.push_back(convert(item));
  }
  return array;
}

AuditJson fault_json(const Fault& fault) {
  return {{"check", fault.check},
          {"entry", null_if_unset(fault.entry)},
          {"game", null_if_unset(fault.game)},
          {"player", null_if_unset(fault.player)},
          {"file", null_if_unset(fault.file)},
          {"what", fault.what}};
}

AuditJson flag_json(const FlaggedGame& flag) {
  const std::vector<double> products = running_log_products(flag.luck);
  auto product = products.begin();
  const auto risk_json = [&](const Risk& risk) -> AuditJson {
    return {{"turn", risk.turn},
            {"event", risk.event},
            {"survivals", risk.survivals},
            {"log10_product", *product++}};
  };
  return {{"game", flag.game},
          {"player", flag.player},
          {"log10_product", flag.luck.log_product()},
          {"dangerous_commands", flag.luck.dangerous_commands},
          {"risks", audit_array(flag.luck.risks, risk_json)},
          {"chart", luck_chart(flag.luck)}};
}

AuditJson engine_used_json(const EngineUsed& engine) {
  return {{"origin", engine.origin},
          {"hash", engine.hash},
          {"ruleset", engine.ruleset},
          {"packages", null_if_unset(engine.packages)},
          {"named_by_games", engine.is_named},
          {"source_commit", engine.source_commit},
          {"rebuild", null_if_unset(rebuilding_command(engine.source_commit))}};
}

AuditJson rejection_json(const FoundRejection& found) {
  return {{"game", found.game},
          {"player", found.player},
          {"objection", found.objection},
          {"true_score", found.true_score ? AuditJson(*found.true_score) : AuditJson()}};
}

AuditJson intervention_json(const FoundIntervention& found) {
  return {{"entry", found.entry},
          {"time", found.time},
          {"kind", found.kind},
          {"player", null_if_unset(found.player)},
          {"actor", null_if_unset(found.actor)},
          {"guest", null_if_unset(found.guest)}};
}

AuditJson one_report_json(const AuditReport& report) {
  const auto receipt_json = [](const FoundReceipt& found) -> AuditJson {
    return {{"receipt", found.receipt}, {"what", found.what}};
  };
  const auto restore_json = [](const FoundRestore& found) -> AuditJson {
    return {
        {"entry", found.entry}, {"time", found.time},    {"backup_made_at", found.backup_made_at},
        {"games", found.games}, {"move", found.is_move}, {"unranked", found.unranked}};
  };
  return {
      {"file", report.subject},
      {"verdict", report.verdict()},
      {"error", null_if_unset(report.trouble)},
      {"tournament", null_if_unset(report.tournament)},
      {"title", null_if_unset(report.title)},
      {"ruleset", null_if_unset(report.ruleset)},
      {"keys", report.keys},
      {"insisted_key", null_if_unset(report.insisted_key)},
      {"trusted_key", null_if_unset(report.trusted_key)},
      {"first_entry", null_if_unset(report.first_entry)},
      {"last_entry", null_if_unset(report.last_entry)},
      {"superseded_by",
       report.superseded_by ? intervention_json(*report.superseded_by) : AuditJson()},
      {"engine", report.engines.empty() ? AuditJson() : engine_used_json(report.engines.front())},
      {"engines", audit_array(report.engines, engine_used_json)},
      {"games", report.games},
      {"verified", report.verified_games},
      {"voided", report.voided_games},
      {"rejected", report.rejected_games},
      {"rejections", audit_array(report.rejections, rejection_json)},
      {"receipts", audit_array(report.receipts, receipt_json)},
      {"restores", audit_array(report.restores, restore_json)},
      {"interventions", audit_array(report.interventions, intervention_json)},
      {"fault_count", report.fault_count},
      {"faults", audit_array(report.faults, fault_json)},
      {"standings",
       report.standings ? AuditJson::parse(standings_json(*report.standings)) : AuditJson()},
      {"luck", report.was_luck_asked_for
                   ? AuditJson{{"tested", report.luck_tested_games},
                               {"trials", luck_trials},
                               {"caution", flag_caution},
                               {"flags", audit_array(report.flags, flag_json)}}
                   : AuditJson()}};
}

}  // namespace

std::string report_json(const std::vector<AuditReport>& reports) {
  return audit_array(reports, one_report_json)
             .dump(2, ' ', true, AuditJson::error_handler_t::replace) +
         '\n';
}

}  // namespace gloam::daemon
