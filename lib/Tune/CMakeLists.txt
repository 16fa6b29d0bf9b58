floatclean_add_library(Tune LINK Migrate Verify)
floatclean_embed(Tune ProbeHeaders.inc "${CMAKE_CURRENT_SOURCE_DIR}/probes")
