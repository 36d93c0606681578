#include "sql/store/guests/imported_results.hpp"

#include "game/protocol/wire/crypto.hpp"

namespace gloam::sql {

std::map<std::string, LoggedLine> logged_lines(Connection& database, const std::string& game,
                                               const std::vector<std::string>& lines) {
  Array digests;
  for (const std::string& line : lines) {
    digests.add(Binary{protocol::view(protocol::digest(line))});
  }
  // `limit 1` forces a look-up for each line. A plan made for an empty table would scan it all.
  const Rows rows = database.run(R"(
    select r.*, place from unnest($2::bytea[]) with ordinality as w (wanted, place), lateral (
      select id, first_byte, account_id is not null as has_account,
             dump is not null as has_dump
      from guest_results where game = $1 and digest = wanted limit 1) r)",
                                 {game, digests});
  std::map<std::string, LoggedLine> logged;
  for (const Row& row : rows) {
    logged[lines.at(row.number("place") - 1)] = {row.number("id"), row.number("first_byte"),
                                                 row.flag("has_account"), row.flag("has_dump")};
  }
  return logged;
}

void complete_guest_result(Connection& database, std::int64_t id, const ReportedLine& line) {
  database.run(R"(
    update guest_results set account_id = coalesce(account_id, $2), dump = coalesce(dump, $3)
    where id = $1)",
               {id, line.account_id ? Parameter(*line.account_id) : Parameter(std::nullopt),
                line.dump ? Parameter(Binary{*line.dump}) : Parameter(std::nullopt)});
}

}  // namespace gloam::sql
