#include "sql/store/nodes/silent_nodes.hpp"

namespace gloam::sql {

std::vector<std::int64_t> end_silent_nodes_transactions(Connection& database) {
  // All of a process's connections have one name. A node whose heartbeat is under way is only slow.
  // A backend that began after the last heartbeat has merely reused the process id.
  return numbers_in(database.run(R"(
    with backends as materialized (
      select * from pg_stat_activity where datname = current_database() and usename = current_user
    ), heartbeats as (
      select n.id, b.application_name,
             n.seen_at < now() - interval '5 seconds' and b.wait_event_type = 'Client' as is_silent
      from nodes n join backends b on b.pid = n.backend_pid and b.backend_start <= n.seen_at
    ), stalled as materialized (
      select h.id, b.pid from heartbeats h join backends b using (application_name)
      where h.is_silent and b.pid <> pg_backend_pid()
        and b.state_change < now() - interval '2 seconds'
        and (b.state like 'idle in transaction%' or b.wait_event = 'ClientWrite')
        and not exists (select from heartbeats other
                        where other.application_name = h.application_name
                          and other.is_silent is not true))
    select distinct id from stalled where pg_terminate_backend(pid))"),
                    "id");
}

}  // namespace gloam::sql
