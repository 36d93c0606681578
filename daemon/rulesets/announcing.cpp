#include "daemon/rulesets/announcing.hpp"

#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/engines/host/engine.hpp"
#include "sql/store/accounts/moderation.hpp"
#include "sql/store/engines/rulesets.hpp"
#include "sql/store/ledger/ledger.hpp"
#include "sql/store/nodes/notices.hpp"

namespace gloam::daemon {

void announce_ruleset_change(sql::Connection& database, const std::string& actor,
                             const std::string& kind, const protocol::Fields& fields) {
  sql::add_audit_record(database,
                        {.actor = actor,
                         .action = kind,
                         .target = fields.text("ruleset"),
                         .remark = fields.text(fields.has("reason") ? "reason" : "engine_hash")});
  sql::send_notice(database, {sql::Notice::Kind::engines_changed});
  sql::append_entry(database, kind, fields);
}

void require_known_ruleset(sql::Connection& database, const std::string& ruleset) {
  if (!is_ruleset_name(ruleset) || !sql::is_known_ruleset(database, ruleset)) {
    throw Refusal("there is no ruleset " + in_quotes(ruleset) + " here; see gloam engine list");
  }
}

}  // namespace gloam::daemon
