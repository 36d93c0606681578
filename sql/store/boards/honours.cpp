#include "sql/store/boards/honours.hpp"

namespace gloam::sql {
Honours honours_of(Connection& database, const Account& account,
                   const std::vector<std::string>& modes, const std::string& mode_of_wins) {
  Honours honours;
  for (const Row& row : database.run(R"(
    with counted as (
      select id, mode, details from games g
      where account_id = $1 and mode = any ($2::text[]) and ranked and verdict = 'verified'
        and (tournament_id is null or not withheld(g))
    )
    select achievement, '' as background, '' as people, min(id) as id
    from counted, unnest(string_to_array(details ->> 'achievements', ',')) as achievement
    group by 1
    union all
    select '', details ->> 'background', details ->> 'people', min(id)
    from counted where mode = $3 and details ->> 'outcome' = 'won'
    group by 2, 3)",
                                     {account.id, Array(modes), mode_of_wins})) {
    if (const std::string achievement = row.text("achievement"); achievement.empty()) {
      honours.wins[{row.text("background"), row.text("people")}] = row.number("id");
    } else {
      honours.achievements[achievement] = row.number("id");
    }
  }
  return honours;
}

}  // namespace gloam::sql
