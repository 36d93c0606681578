#pragma once

#include <exception>
#include <stdexcept>
#include <string>

namespace gloam::daemon {

/// The rejection of a request, with a message meant for the user who asked.
class Refusal : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// What a remote user is told of an error.
struct Failure {
  std::string message;
  bool is_refusal = false;
  /// Too much was waiting, so the work was never begun.
  bool is_busy = false;
  /// The database did not answer.
  bool is_outage = false;
};

/// Any error but a Refusal is logged, and the user is told no internal details.
Failure failure_from(const std::exception_ptr& error);

}  // namespace gloam::daemon
