//! Runs the code in the README and the manual as doctests.

#![cfg(doctest)]

#[doc = include_str!("../README.md")]
struct Readme;

#[doc = include_str!("guide.md")]
struct Guide;

#[doc = include_str!("reference.md")]
struct Reference;

#[doc = include_str!("generic.md")]
struct Generic;

#[doc = include_str!("recipes.md")]
struct Recipes;

#[doc = include_str!("recipes/navigation.md")]
struct NavigationRecipes;

#[doc = include_str!("recipes/dialogs.md")]
struct DialogsRecipes;

#[doc = include_str!("recipes/nesting.md")]
struct NestingRecipes;

#[doc = include_str!("recipes/host.md")]
struct HostRecipes;

#[doc = include_str!("saving.md")]
struct Saving;

#[doc = include_str!("graph.md")]
struct Graph;

#[doc = include_str!("exploring.md")]
struct Exploring;

#[doc = include_str!("errors.md")]
struct Errors;
