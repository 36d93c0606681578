#include "sql/store/guests/guest_logs.hpp"

namespace gloam::sql {

std::int64_t guest_log_length(Connection& database, const std::string& game) {
  const Rows rows = database.run("select log_length from guest_games where name = $1", {game});
  return rows.empty() ? 0 : rows.front().number("log_length");
}

std::string read_guest_log(Connection& database, const std::string& game, std::int64_t offset,
                           std::int64_t count) {
  return database
      .run(R"(
    select substr(string_agg(line, '' order by first_byte), ($2 - min(first_byte))::integer + 1,
                  $3::integer) as piece
    from guest_results
    where game = $1 and first_byte < $2::bigint + $3::integer
      and first_byte >= (select first_byte from guest_results where game = $1 and first_byte <= $2
                         order by first_byte desc limit 1))",
           {game, offset, count})
      .front()
      .bytes("piece");
}

}  // namespace gloam::sql
