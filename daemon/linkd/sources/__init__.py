"""One module per outside format, each yielding `linkd.cricket` types."""
