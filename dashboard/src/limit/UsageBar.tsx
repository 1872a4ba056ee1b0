interface Props {
  used: number;
  allowed: number;
  wanted: number;
  /** What the whole width stands for. */
  scale: number;
}

/** It only draws figures that stand beside it, so a screen reader skips it. */
export function UsageBar({ used, allowed, wanted, scale }: Props) {
  const width = (calls: number) => ({ width: `${Math.min(100, (100 * calls) / Math.max(scale, 1))}%` });
  return (
    <div className="usage" aria-hidden>
      <span className="wanted" style={width(wanted)} />
      <span className="allowed" style={width(allowed)} />
      <span className="used" style={width(used)} />
    </div>
  );
}

export function UsageLegend() {
  return (
    <p className="usage-legend aside" aria-hidden>
      <span className="used">Used</span>
      <span className="allowed">Allowed but unused</span>
      <span className="wanted">Wanted beyond that</span>
    </p>
  );
}
