#pragma once

#include "web-scoreboard/frame/route.hpp"

namespace gloam::web {

// What the community's bots fetch. docs/reference/feeds.md gives the addresses.

Response guest_livelog_file(const Call& call);
Response guest_whereis_file(const Call& call);
Response dump_by_start_time(const Call& call);
Response morgue_by_end_time(const Call& call);

}  // namespace gloam::web
