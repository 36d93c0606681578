#include "web-scoreboard/pages/pages.hpp"

namespace gloam::web {

Routes page_routes() {
  return {{"/", front_page},
          {"/scores", scores_page},
          {"/players/*", player_page},
          {"/stats", statistics_page},
          {"/games", search_page, Lane::searches}};
}

}  // namespace gloam::web
