// The further signatures of a function whose result depends on which of its arguments are sparse.

/** Entries like this one, each with other types for some parameters and for the result. */
export function sparseForms(entry) {
  return (entry.sparse ?? []).map(({ parameters, result }) => {
    const types = new Map(parameters);
    const retyped = entry.parameters.map((it) => ({ ...it, type: types.get(it.name) ?? it.type }));
    return { ...entry, ragged: null, sparse: null, result, parameters: retyped };
  });
}
