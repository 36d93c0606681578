#include "sql/store/games/parties.hpp"

#include <algorithm>
#include <array>

#include "game/protocol/replay/packed_log.hpp"
#include "sql/store/games/game_lists.hpp"
#include "sql/store/nodes/notices.hpp"

namespace gloam::sql {
namespace {

Array ids_of_members(const std::vector<Account>& accounts) {
  Array ids;
  for (const Account& account : accounts) {
    ids.add(account.id);
  }
  return ids;
}

std::vector<Account> to_members(const Rows& rows) {
  std::vector<Account> members;
  members.reserve(rows.size());
  for (const Row& row : rows) {
    members.push_back({.id = row.number("id"), .name = row.text("name")});
  }
  return members;
}

}  // namespace

std::string slot_of_party(const std::string& mode, const std::vector<Account>& party,
                          bool is_practice) {
  std::string slot = std::string(party_slot) + mode;
  for (const Account& member : party) {
    slot += ':' + std::to_string(member.id);
  }
  return is_practice ? slot + ':' + practice_slot : slot;
}

std::string add_seats(Connection& database, std::int64_t game_id,
                      const std::vector<Account>& party) {
  database.run(R"(
    insert into seats (game_id, seat, account_id)
    select $1, nth - 1, id from unnest($2::bigint[]) with ordinality as member (id, nth))",
               {game_id, ids_of_members(party)});
  std::string names;
  for (const Account& member : party) {
    names += (names.empty() ? "" : " ") + member.name;
  }
  return names;
}

std::vector<Account> members_of_game(Connection& database, std::int64_t game_id) {
  return to_members(
      database.run("select id, name from seats join accounts on id = account_id where game_id = $1 "
                   "order by seat",
                   {game_id}));
}

std::optional<HeldSeat> take_seat(Connection& database, std::int64_t game_id,
                                  const Account& account, std::int64_t node_id) {
  // The update waits for an append that is under way, so the log read after it is whole.
  Transaction transaction(database);
  const Rows leased = database.run(R"(
    update leases set node_id = $2 where game_id = $1
    returning token, (select shown_events from game_progress where game_id = $1))",
                                   {game_id, node_id});
  if (leased.empty()) {
    return std::nullopt;
  }
  const Row seat = database
                       .run(R"(
    update seats set token = token + 1, node_id = $3, writes = 0
    where (game_id, account_id) = ($1, $2) returning seat, token)",
                            {game_id, account.id, node_id})
                       .at(0);
  HeldSeat held{
      .game = {.lease = {game_id, leased.front().number("token"),
                         static_cast<int>(seat.number("seat")), seat.number("token")},
               .encoded_log = read_unfinished_log(database, game_id),
               .shown_events = static_cast<std::uint32_t>(leased.front().number("shown_events"))}};
  for (const Row& lost : database.run(R"(
    select seat from seats
    where game_id = $1 and node_id <> $2 and node_id not in (select id from live_nodes))",
                                      {game_id, node_id})) {
    held.lost_seats.push_back(static_cast<int>(lost.number("seat")));
  }
  send_notice(database, {Notice::Kind::seat_taken, std::to_string(game_id),
                         seat.text("seat") + ' ' + seat.text("token")});
  transaction.commit();
  return held;
}

// The game stays live while any seat is held.
void release_seat(Connection& database, const Lease& lease) {
  Transaction transaction(database);
  database.run("select from leases where game_id = $1 for update", {lease.game_id});
  database.run("update seats set node_id = null where (game_id, seat, token) = ($1, $2, $3)",
               {lease.game_id, lease.seat, lease.seat_token});
  database.run(R"(
    update leases set node_id = (select node_id from seats where game_id = $1 and node_id is not null
                                 order by node_id in (select id from live_nodes) desc limit 1)
    where game_id = $1 and token = $2)",
               {lease.game_id, lease.token});
  transaction.commit();
}

std::vector<std::optional<protocol::Log>> append_for_seats(Connection& database,
                                                           std::span<const Append> appends) {
  std::array<Array, 9> columns;
  auto& [games, tokens, seats, seat_tokens, writes, firsts, counts, events, exacts] = columns;
  for (const Append& append : appends) {
    games.add(append.lease.game_id);
    tokens.add(append.lease.token);
    seats.add(append.lease.seat);
    seat_tokens.add(append.lease.seat_token);
    writes.add(append.write_number);
    firsts.add(append.first_event);
    counts.add(append.event_count);
    events.add(Binary{append.encoded_events});
    exacts.add(append.is_exact ? 1 : 0);
  }
  // Every node locks games in the same order, so that no two wait for each other.
  const Rows rows =
      database.run(R"(
    select nth, result.*
    from (select * from unnest($1::bigint[], $2::bigint[], $3::integer[], $4::bigint[], $5::bigint[],
                               $6::integer[], $7::integer[], $8::bytea[], $9::boolean[])
                        with ordinality as b (a1, a2, a3, a4, a5, a6, a7, a8, a9, nth)
          order by a1, nth offset 0) b,
         append_for_seat(a1, a2, a3, a4, a5, a6, a7, a8, a9) result)",
                   {games, tokens, seats, seat_tokens, writes, firsts, counts, events, exacts});
  std::vector<std::optional<protocol::Log>> news(appends.size());
  for (const Row& row : rows) {
    const auto index = static_cast<std::size_t>(row.number("nth") - 1);
    if (const std::string ended = row.bytes("ended_log"); !ended.empty()) {
      const protocol::Log log = protocol::unpack_log(ended);
      news[index].emplace(
          log.begin() + std::min<std::ptrdiff_t>(appends[index].first_event, std::ssize(log)),
          log.end());
    } else if (row.flag("is_held")) {
      news[index] = protocol::decode_events(row.bytes("news"));
    }
  }
  return news;
}

void renew_invitation(Connection& database, const Account& account, const Invitation& invitation) {
  const Array members = ids_of_members(invitation.members);

  database.run(R"(
    insert into party_invitations values ($1, $2, $3, $4, $5)
    on conflict (account_id) do update
    set mode = $2, members = $3, clock = $4, seed_text = $5, renewed_at = now())",
               {account.id, invitation.mode, members, invitation.clock, invitation.seed_text});
}

std::vector<Invitation> invitations_naming(Connection& database, const Account& account) {
  std::vector<Invitation> invitations;
  for (const Row& row : database.run(R"(
    select i.*, a.name from party_invitations i join accounts a on a.id = i.account_id
    where members @> array[$1::bigint] and renewed_at > now() - interval '5 seconds'
    order by a.name limit 20)",
                                     {account.id})) {
    invitations.push_back(
        {.from = row.text("name"),
         .mode = row.text("mode"),
         .members = to_members(
             database.run("select id, name from accounts where id = any ($1::bigint[]) order by id",
                          {row.text("members")})),
         .clock = row.text("clock"),
         .seed_text = row.text("seed_text")});
  }
  return invitations;
}

void withdraw_invitations(Connection& database, const std::vector<Account>& accounts) {
  database.run("delete from party_invitations where account_id = any ($1::bigint[])",
               {ids_of_members(accounts)});
}

}  // namespace gloam::sql
