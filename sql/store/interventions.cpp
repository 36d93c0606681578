#include "sql/store/interventions.hpp"

#include "sql/store/ledger.hpp"

namespace gloam::sql {

// The field is not `tournament`, because such entries are no part of a tournament's course, and
// its rules refuse what they do not know.
void record_intervention(Connection& database, const std::string& kind, protocol::Fields fields,
                         Entered entered) {
  const std::string touched = database
                                  .run(R"sql(
    select string_agg(name, ' ' order by name) as names from tournaments t
    where closed_at is null
      and case when $1 = '' then phase_of(t) = 'running'
               else exists (select from ledger where tournament = t.name and kind = 'join'
                                                 and lower(fields ->> 'player') = lower($1))
                    or strpos(lower(substring(rules_text from '(?n)^invited = .*')),
                              '"' || lower($1) || '"') > 0 end)sql",
                                       {fields.text("player")})
                                  .front()
                                  .text("names");
  if (!touched.empty()) {
    fields.set("tournaments", touched);
  }
  if (!touched.empty() || entered == Entered::always) {
    append_entry(database, kind, fields);
  }
}

}  // namespace gloam::sql
