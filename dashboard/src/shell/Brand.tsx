import icon from './icon.svg';

export function Brand() {
  return (
    <span className="brand">
      <img src={icon} alt="" width={24} height={24} />
      Fusebox
    </span>
  );
}
