#include "daemon/base/system/refusal.hpp"

#include "daemon/base/system/logging.hpp"
#include "sql/connection/connection.hpp"

namespace gloam::daemon {

Failure failure_from(const std::exception_ptr& error) {
  try {
    std::rethrow_exception(error);
  } catch (const Refusal& refusal) {
    return {.message = refusal.what(), .is_refusal = true};
  } catch (const sql::Abandoned& abandoned) {
    return {.message = abandoned.what()};
  } catch (const sql::DatabaseError& trouble) {
    log_warning(trouble.what());
    return {.message = "the database is away; try again in a moment", .is_outage = true};
  } catch (const std::exception& trouble) {
    log_warning(trouble.what());
    return {.message = "the server could not do that; its log has the cause"};
  }
}

}  // namespace gloam::daemon
