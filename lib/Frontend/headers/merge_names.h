// Makes Clang look up a global name; see LayerChain::finish.

#pragma once
#pragma clang system_header

extern int __floatclean_merged_names;
