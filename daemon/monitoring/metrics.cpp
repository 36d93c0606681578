#include "daemon/monitoring/metrics.hpp"

#include <boost/asio/io_context.hpp>

namespace gloam::daemon {
namespace {

/// A service is how Asio lets a loop carry state.
struct MetricsService : boost::asio::execution_context::service {
  explicit MetricsService(boost::asio::execution_context& context) : service(context) {}
  void shutdown() override {}

  static inline boost::asio::execution_context::id id;
  Metrics own;
  Metrics* used = &own;
};

MetricsService& metrics_service(Loop& loop) {
  boost::asio::execution_context& context = loop.context();
  return boost::asio::use_service<MetricsService>(context);
}

}  // namespace

Health Metrics::health() const {
  if (is_draining) {
    return Health::draining;
  }
  if (!loop_sign.is_recent()) {
    return Health::stuck;
  }
  return is_database_up() ? Health::ok : Health::database_away;
}

Metrics& metrics_of(Loop& loop) { return *metrics_service(loop).used; }

void share_metrics(Metrics& metrics, Loop& loop) { metrics_service(loop).used = &metrics; }

}  // namespace gloam::daemon
